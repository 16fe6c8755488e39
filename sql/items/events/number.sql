{% import "items/bins/macros.sql" as bins %}
{# A time as a number. Dates and times become microseconds. #}
{% macro number(kind) %}{{ bins.number("time", kind) }}{% endmacro %}
