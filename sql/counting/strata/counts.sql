-- The count of each set in each stratum. A chunk lies in one plane, and so in one stratum.
select set_id, cast(plane // {{ bits }} as integer) as stratum, cast(sum(cast({{ spell.bits_set("bits") }} as bigint) << cast(plane % {{ bits }} as integer)) as bigint) as count
from (select set_id, bits, chunk % {{ planes }} as plane from {{ bitmaps }}) as chunks
group by 1, 2
