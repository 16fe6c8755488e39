-- Itemsets: from places back to the items themselves, each in a column and all as one text.
select
{% for column in columns + places %}
    sorted.{{ column }},
{% endfor %}
{% for list in lists %}
    {% for place in places %}
    {% set text = "known_%d.label" % loop.index if list == "labels" else spell.unmarked("known_%d.name" % loop.index) %}
    {{ text if loop.first else "|| case when sorted.length >= %d then %s || %s else '' end" % (loop.index, joiner | literal, text) }}
    {% endfor %}
    as {{ list }},
{% endfor %}
{% for place in places %}
    {{ "known_1.item" if loop.first else "case when sorted.length >= %d then known_%d.item end" % (loop.index, loop.index) }} as item_{{ loop.index }}{{ "," if not loop.last }}
{% endfor %}
from {{ sorted }} as sorted
{% for place in places %}
left join {{ items }} as known_{{ loop.index }} on known_{{ loop.index }}.place = sorted.{{ place }}
{% endfor %}
