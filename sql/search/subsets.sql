{% from "search/macros.sql" import subset_key %}
-- Every non-empty subset of each itemset, with its count. The bits of a mask pick the subset's items.
with masked as (
    select key, {{ spell.sorted("items") }} as items, {{ spell.series(1, "(1 << cast(len(items) as integer)) - 1") }} as mask
    from {{ itemsets }}
)

select masked.key, masked.mask, subset.key as subset, subset.count
from masked
join {{ known }} as subset on subset.key = {{ subset_key(ids, "masked.items", "masked.mask", longest) }}
