-- The number of each group.
select grp
from {{ groups }}
