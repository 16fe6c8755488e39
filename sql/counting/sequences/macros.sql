{# An *end* is a position at which an entity's events can finish a pattern. `clock` is a Clock of sqlmine/items/times.py. #}

{% macro soonest(clock, row) %}{{ row ~ ".soonest" if clock.min_gap or clock.adjacent else "(%s.position + 1)" % row }}{% endmacro %}

{# The columns of an end: those of its `last` event, and the reach of its `first`. #}
{% macro end_columns(clock, first, last) -%}
{{ last }}.entity, {{ last }}.position
{{- ", %s.soonest" % last if clock.min_gap or clock.adjacent }}
{{- ", %s.latest" % last if clock.is_bounded }}
{{- ", %s.reach" % first if clock.max_span is not none }}
{%- endmacro %}

{# A column of the end before or after this one, of the same pattern.
   A window over the whole entity leaves its ends side by side, which makes the next join twice as fast. #}
{% macro neighbour(function, column) -%}
{% set over = "over (partition by entity order by pattern asc, position asc)" %}
case when {{ function }}(pattern) {{ over }} = pattern then {{ function }}({{ column }}) {{ over }} end
{%- endmacro %}

{# Of the ends of one pattern in one entity, this holds for exactly one. #}
{% macro is_counted(clock) %}{{ "is_last" if clock.is_bounded else "previous = 0" }}{% endmacro %}
