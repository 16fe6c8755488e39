{% from "items/ids.sql" import is_absent %}
-- How many pairs the frequent items could make, and in how many groups.
select sum(cast(items as double) * (items - 1) / 2), count(*)
from (select count(*) as items from {{ items }}{{ " where not " ~ is_absent("id") if ids.absent }} group by grp) as sizes
