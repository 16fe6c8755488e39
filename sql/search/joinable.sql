{% from "items/ids.sql" import of_group %}
-- The itemsets that the next level grows from.
select *
from {{ level }}
where {{ "not is_implied" if level.marked else "true" }}{{ " and count > %s" % of_group(reached, "grp") if reached }}
