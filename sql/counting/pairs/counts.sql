{% from "counting/pairs/macros.sql" import half_square %}
-- Count each pair's occurrences, and get its items back from its number.
{% if array %}
-- The modulo changes no number, but tells the engine their bounds, so that it can count in an array.
{% endif %}
with counted as (
    select pair{{ " % " ~ array if array }} as pair, count(*) as count
    from {{ occurrences.relation }}
    group by 1
    having count(*) >= {{ floor }}
)

select cast(pair - {{ half_square("b") }} as integer) as a, cast(b as integer) as b, count
from (select pair, count, cast(floor(sqrt(2 * cast(pair as double) + 1)) as bigint) as b from counted) as decoded
