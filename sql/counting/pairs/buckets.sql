-- Count buckets of pairs. Only a frequent bucket can hold a frequent pair.
select cast(pair % {{ buckets }} as integer) as bucket
from {{ occurrences.relation }}
group by 1
having count(*) >= {{ floor }}
