-- Each group's numbers of baskets on both sides.
select target.grp, target.total as target_baskets, baseline.total as baseline_baskets
from {{ target }} as target
join {{ baseline }} as baseline on baseline.grp = target.grp
