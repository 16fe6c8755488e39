{% from "items/ids.sql" import of_group %}
-- The itemsets that are frequent at a higher count.
select *
from {{ level }}
where count >= {{ of_group(counts, "grp") }}
