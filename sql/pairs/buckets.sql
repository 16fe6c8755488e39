{% from "pairs/macros.sql" import bucket %}
-- Count buckets of pairs. Only a frequent bucket can hold a frequent pair.
select {{ bucket("a", "b", buckets, occurrences.id_limit) }} as bucket
from {{ occurrences.relation }}
group by 1
having count(*) >= {{ floor }}
