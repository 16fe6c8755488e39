{% set text = "cast(item.name as varchar)" %}
-- From codes back to the items' own names, with the step of each, and the whole as text.
with members as (
    select
        member.length,
        member.id,
        member.place,
        item.name,
{% if labels %}
        coalesce(labelled.label, {{ text }}) as label,
{% endif %}
        case when member.place = 1 then '' when (member.code & 1) = 1 then {{ arrow | literal }} else {{ joiner | literal }} end || {{ text }} as word,
        cast(sum(member.code & 1) over (partition by member.length, member.id order by member.place asc) as integer) as step
    from (
        select length, id, place, codes[place] as code
        from (select *, {{ spell.series(1, "length") }} as place from {{ patterns }}) as placed
    ) as member
    join {{ items }} as item on item.id = member.code // 2
{% if labels %}
    left join {{ labels }} as labelled on labelled.name = {{ text }}
{% endif %}
)

select found.*, named.pattern, named.items, named.steps{{ ", named.labels" if labels }}
from {{ patterns }} as found
join (
    select
        length,
        id,
        array_to_string(array_agg(word order by place asc), '') as pattern,
{% if labels %}
        array_agg(label order by place asc) as labels,
{% endif %}
        array_agg(name order by place asc) as items,
        array_agg(step order by place asc) as steps
    from members
    group by length, id
) as named on named.length = found.length and named.id = found.id
