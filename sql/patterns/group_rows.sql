-- The number of rows of each group.
select grp, count(*)
from {{ rows }}
group by grp
