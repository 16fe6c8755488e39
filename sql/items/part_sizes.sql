{% from "items/ids.sql" import basket_count %}
{% from "items/macros.sql" import min_count %}
-- Each group's number of baskets in a part of them, and the count that its threshold comes to there.
select
    grp,
    total,
    {{ min_count(coding, in_step) }} as min_count
from (
    select whole.grp, whole.total as whole_total, coalesce(counted.total, 0) as total
    from {{ groups }} as whole
    left join (select grp, {{ basket_count(part) }} as total from {{ part.table }} group by grp) as counted on counted.grp = whole.grp
) as sizes
