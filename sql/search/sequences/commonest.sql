-- In each group, the count of the last of its commonest items.
select grp, min(count)
from (
    select item.grp, counted.count, row_number() over (partition by item.grp order by counted.count desc) as place
    from {{ counts }} as counted
    join {{ items }} as item on item.id = counted.pattern
) as ranked
where place <= {{ rank }}
group by grp
