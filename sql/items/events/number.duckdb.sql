{% import "items/bins/macros.sql" as bins %}
{# A time as a number. DuckDB has no epoch_us for nanoseconds with a zone, and no cast here may go through the session's zone. #}
{% macro number(kind) %}
{% if kind == "timestamp" %}
case when typeof(time) in ('TIMESTAMP WITH TIME ZONE', 'TIMESTAMPTZ_NS') then epoch_us(cast(time as timestamptz)) else epoch_us(cast(time as timestamp)) end
{% else %}{{ bins.number("time", kind) }}
{% endif %}
{% endmacro %}
