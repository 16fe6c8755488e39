{% from "items/macros.sql" import identity, has_basket %}
{% set conditions = tests.values() | sum(start=[]) %}
{% macro side(name) %}true
{%- for condition in tests[name] %} and bool_or(coalesce(is_{{ conditions.index(condition) }}, false)){% endfor %}
{%- for condition in tests[name ~ "_absent"] %} and not bool_or(coalesce(is_{{ conditions.index(condition) }}, false)){% endfor %}
{%- endmacro %}
-- For each basket, whether a rule fires on it, and whether it then holds.
with asked as (
    select item{% for condition in conditions %}, bool_or({{ condition }}) as is_{{ loop.index0 }}{% endfor %}

    from {{ members or "(select name as item, name from " ~ nodes ~ ")" }} as member
    where {{ conditions | join(" or ") }}
    group by item
)

select {{ identity(lines) }}, {{ side("antecedent") }} as fires, {{ side("consequent") }} as holds
from {{ lines }} as line
left join asked on asked.item = line.item
where {{ has_basket(lines) }}
group by {{ identity(lines) }}
