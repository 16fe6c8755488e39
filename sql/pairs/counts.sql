-- Count each pair's occurrences.
select a, b, count(*) as count
from {{ occurrences }}
group by a, b
having count(*) >= {{ floor }}
