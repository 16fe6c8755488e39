{% from "items/ids.sql" import is_absent, present %}
-- The counts of pairs with absent items. They follow from those of the present items, so no basket lists what it lacks.
select
    one.id as a,
    other.id as b,
    case
        when {{ is_absent("one.id") }} and {{ is_absent("other.id") }}
            then one.count + other.count - one.total + coalesce(pair.count, 0)
        when {{ is_absent("one.id") }} then other.count - coalesce(pair.count, 0)
        when {{ is_absent("other.id") }} then one.count - coalesce(pair.count, 0)
        else coalesce(pair.count, 0)
    end as count
from {{ items }} as one
join {{ items }} as other on other.grp = one.grp and one.id < other.id
left join {{ pairs }} as pair on pair.a = {{ present(ids, "one.id") }} and pair.b = {{ present(ids, "other.id") }}
{% if ids.anchor_limit %}
where one.id < {{ ids.anchor_limit }}
{% endif %}
