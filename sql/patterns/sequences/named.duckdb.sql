{% macro looked_up(column) %}list_transform(codes, lambda code: by_id.{{ column }}[code // 2 + 1]){% endmacro %}
-- From codes back to the items' own names, with the step of each, and the whole as text. Lists are faster than grouping.
with by_id as (
    select
{% if labels %}
        list(coalesce(labelled.label, cast(item.name as varchar)) order by item.id asc) as label,
{% endif %}
        list(item.name order by item.id asc) as name
    from {{ items }} as item
{% if labels %}
    left join {{ labels }} as labelled on labelled.name = cast(item.name as varchar)
{% endif %}
)

select
    found.*,
    array_to_string(
        list_transform({{ looked_up("name") }}, lambda name, place:
            case when place = 1 then '' when (codes[place] & 1) = 1 then {{ arrow | literal }} else {{ joiner | literal }} end || cast(name as varchar)
        ),
        ''
    ) as pattern,
{% if labels %}
    {{ looked_up("label") }} as labels,
{% endif %}
    {{ looked_up("name") }} as items,
    list_transform(codes, lambda code, place: cast(len(list_filter(codes[1:place], lambda earlier: (earlier & 1) = 1)) as integer)) as steps
from {{ patterns }} as found
cross join by_id
