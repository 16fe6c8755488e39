{% from "macros.sql" import is_absent, item_key, present %}
-- Level 2 with absent items. Their counts follow from those of the present items, so no basket lists what it lacks.
with counted as (
    select
        one.id as a,
        other.id as b,
        one.grp,
        one.min_count,
        case
            when {{ is_absent("one.id") }} and {{ is_absent("other.id") }}
                then one.count + other.count - one.total + coalesce(pair.count, 0)
            when {{ is_absent("one.id") }} then other.count - coalesce(pair.count, 0)
            when {{ is_absent("other.id") }} then one.count - coalesce(pair.count, 0)
            else coalesce(pair.count, 0)
        end as count
    from {{ items }} as one
    join {{ items }} as other on other.grp = one.grp and one.id < other.id
    left join {{ pairs }} as pair on pair.a = {{ present("one.id", true) }} and pair.b = {{ present("other.id", true) }}
{% if anchor_limit %}
    where one.id < {{ anchor_limit }}
{% endif %}
)

select
    row_number() over () as id,
    cast(a as bigint) as parent,
    a as root,
    b as item,
    xor({{ item_key("a", seed) }}, {{ item_key("b", seed) }}) as key,
    [a, b] as items,
    grp,
    min_count,
    count
from counted
where count >= min_count
