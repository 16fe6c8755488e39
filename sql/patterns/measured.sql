{% import "patterns/" ~ kind.noun ~ "_measures.sql" as formulas %}
-- The measures that this run uses.
select
    *{% for name in measures %},
    {{ formulas[name]() | trim }} as {{ name }}
{%- endfor %}

from {{ patterns }}
