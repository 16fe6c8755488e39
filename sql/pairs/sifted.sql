{% from "pairs/macros.sql" import bucket %}
-- The occurrences that fall in a wanted bucket.
select basket, a, b
from {{ occurrences.relation }} as occurrence
join {{ wanted }} as wanted on wanted.bucket = {{ bucket("a", "b", buckets, occurrences.id_limit) }}
