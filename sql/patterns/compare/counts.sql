-- Each itemset with its counts on both sides.
select target.*, baseline.count as baseline_count
from {{ target }} as target
join {{ baseline }} as baseline on baseline.key = target.key
