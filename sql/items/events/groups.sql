{% from "items/macros.sql" import min_count %}
-- Each group's number of entities, and the count that its threshold comes to.
select grp, total, {{ min_count(coding) }} as min_count
from (select grp, count(*) as total from {{ entities }} group by grp) as sizes
