{% from "search/macros.sql" import collective_strength, reaches %}
-- The itemsets that reach the thresholds, and whose every subset did.
-- Collective strength is a ratio of long products, so it is compared as a double, to 12 digits.
select *
from {{ level }}
where key in (
    select key
    from (
        select facts.*, facts.total as total_baskets, itemset.count
        from {{ level }} as itemset
        join {{ facts }} as facts on facts.key = itemset.key
    ) as measured
    where subsets = {{ 2 ** level.length - 1 }}
{% if strength.min_jaccard is not none %}
        and {{ reaches("count", "with_any", strength.min_jaccard) }}
{% endif %}
{% if strength.min_collective_strength is not none %}
        and {{ collective_strength() | trim }} >= {{ "%.17e" | format(strength.min_collective_strength * (1 - 1e-12)) }}
{% endif %}
)
