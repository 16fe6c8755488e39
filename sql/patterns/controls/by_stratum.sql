-- The count of each set in each stratum, beside the number of baskets there.
select counted.set_id, counted.stratum, counted.count, sized.total
from (
    select holder.set_id, member.stratum, cast(sum(member.weight) as bigint) as count
    from {{ held }} as holder
    join {{ strata }} as member on member.basket = holder.basket
    group by holder.set_id, member.stratum
) as counted
join (select stratum, cast(sum(weight) as bigint) as total from {{ strata }} group by stratum) as sized on sized.stratum = counted.stratum
