-- Pack slots into words of 63 bits.
select address, slot // 63 as word, bit_or(cast(1 as bigint) << cast(slot % 63 as integer)) as bits
from {{ slots }}
group by 1, 2
