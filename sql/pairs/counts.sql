{% from "pairs/macros.sql" import place %}
{% if array %}
-- Count each pair's occurrences by its place in the triangle of all pairs. The modulo changes no place, but tells the
-- engine their bounds, so that it can count in an array.
with counted as (
    select {{ place("a", "b", occurrences.id_limit) }} % {{ array }} as place, count(*) as count
    from {{ occurrences.relation }}
    group by 1
    having count(*) >= {{ floor }}
)

select cast(place - ((b * (b - 1)) >> 1) as integer) as a, b, count
from (select place, count, cast(floor((1 + sqrt(1 + 8 * place)) / 2) as integer) as b from counted) as decoded
{% else %}
-- Count each pair's occurrences.
select a, b, count(*) as count
from {{ occurrences.relation }}
group by a, b
having count(*) >= {{ floor }}
{% endif %}
