{% from "items/ids.sql" import item_key %}
-- {{ "Closed itemsets: no superset with one item more has the same count" if only == "closed" else "Maximal itemsets: no superset with one item more is frequent" }}.
with extended as (
    select distinct subset.key
    from (select key, count, unnest(items) as item from {{ itemsets }}) as superset
    join {{ subsets }} as subset on subset.key = xor(superset.key, {{ item_key(ids, "superset.item") }})
{% if only == "closed" %}
    where subset.count = superset.count
{% endif %}
)

select itemset.*
from {{ itemsets }} as itemset
anti join extended on extended.key = itemset.key
