-- Takes rules or itemsets. Gives an item name that PMML cannot hold, if there is one: (name, is_ambiguous).
with names as (
{% for side, absent in sides.items() %}
    {{ "union all" if not loop.first }}
    select unnest({{ side }})::varchar as name, false as is_absent from {{ table }}
    {% if absent %}
    union all
    select 'not ' || unnest({{ absent }})::varchar, true from {{ table }}
    {% endif %}
{% endfor %}
)

select name, min(is_absent) != max(is_absent) as is_ambiguous
from names
group by name
having is_ambiguous or regexp_matches(name, '[\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}]')
order by name
limit 1
