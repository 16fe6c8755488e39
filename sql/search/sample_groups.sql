{% from "items/ids.sql" import basket_count %}
-- Each group's number of sampled baskets, and its lowered threshold.
select
    sizes.grp,
    sizes.total,
    cast(case threshold.min_count
{% for count, lower in lowered.items() %}
        when {{ count }} then {{ lower }}
{% else %}
        when 0 then 0
{% endfor %}
    end as bigint) as min_count
from (select grp, {{ basket_count(sample) }} as total from {{ sample.table }} group by grp) as sizes
join (select distinct grp, min_count from {{ items }}) as threshold on threshold.grp = sizes.grp
