-- One side's count of each itemset that either side found.
select key, grp, items, length, count from {{ own }}
union all
select missing.key, missing.grp, missing.items, missing.length, recounted.count
from {{ missing }} as missing
join {{ recounted }} as recounted on recounted.key = missing.key
