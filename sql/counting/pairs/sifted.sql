-- The occurrences that fall in a wanted bucket.
select basket, pair
from {{ occurrences.relation }} as occurrence
join {{ wanted }} as wanted on wanted.bucket = cast(pair % {{ buckets }} as integer)
