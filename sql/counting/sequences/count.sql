{% from "counting/sequences/macros.sql" import is_counted %}
-- Count: a pattern's support is the number of entities in which it ends.
select pattern, count(*) as count
from {{ ends }}
where {{ is_counted(clock) }}
group by pattern
