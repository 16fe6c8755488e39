{% from "items/ids.sql" import item_key %}
-- {{ "Closed itemsets: no superset with one item more has the same count" if only == "closed" else "Maximal itemsets: no superset with one item more is frequent" }}.
select itemset.*
from {{ itemsets }} as itemset
anti join (select key, count, unnest(items) as item from {{ itemsets }} where length > 1) as superset
    on xor(superset.key, {{ item_key(ids, "superset.item") }}) = itemset.key{{ " and superset.count = itemset.count" if only == "closed" }}
