{% from "counting/pairs/macros.sql" import in_long_baskets %}
-- Add the long baskets that were set aside to each pair's count.
with in_long as (
    {{ in_long_baskets(["a", "b"], pairs, "a", "b", long) | trim | indent }}
)

select a, b, cast(sum(count) as bigint) as count
from (select a, b, count from {{ pairs }} union all select a, b, 1 from in_long) as parts
group by a, b
having sum(count) >= {{ floor }}
