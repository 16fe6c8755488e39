{% from "pairs/macros.sql" import bucket %}
-- Count pairs by bucket. The modulo tells the engine the keys' bounds, so that it can count in an array.
select {{ bucket(buckets, id_limit) }} as bucket, count(*) as count
from {{ occurrences }}
group by 1
having count(*) >= {{ floor }}
