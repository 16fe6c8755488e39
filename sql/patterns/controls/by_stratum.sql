-- The count of each set in each stratum, beside the number of baskets there.
select counted.set_id, counted.stratum, counted.count, sized.total
from {{ counts }} as counted
join (select stratum, cast(sum(weight) as bigint) as total from {{ strata }} group by stratum) as sized on sized.stratum = counted.stratum
