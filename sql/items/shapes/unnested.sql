-- One line for each item of a row's list. A row with no item keeps one line, so that its basket counts.
select
{% for column in carried %}
    {{ column }},
{% endfor %}
{% if members.kind == "text" %}
    nullif({{ members.item | as_text }}, '') as item
{% else %}
    {{ members.item }} as item
{% endif %}
from (
    select {{ (carried + ["unnest(case when len(items) > 0 then items else list_append(items, null) end) as member"]) | join(", ") }}
    from (select {{ (carried + [members.lists ~ " as items"]) | join(", ") }} from {{ rows }}) as listed
) as lines
