-- Under a root, many projected baskets are equal. Equal ones get one run of bits.
select space, mask, cast(sum(count(*)) over (partition by space order by mask) as bigint) as run_end, count(*) as baskets
from {{ masked }}
group by space, mask
{# Without max, DuckDB would test before it groups, and so compute each mask twice. #}
having bit_count(max(mask)) >= {{ shortest - 1 }}
