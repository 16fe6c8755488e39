-- With a bucket for each pair, a bucket's number gives its pair back.
select cast(bucket - ((b * (b - 1)) >> 1) as integer) as a, b, count
from (select bucket, count, cast(floor((1 + sqrt(1 + 8 * bucket)) / 2) as integer) as b from {{ frequent }}) as decoded
