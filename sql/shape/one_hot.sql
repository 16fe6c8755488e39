{# Whether a one-hot cell means present (true), absent (false), or plainly neither (NULL). #}

{% macro folded(cell) %}lower(trim(cast({{ cell }} as varchar))){% endmacro %}

{% macro equals(cell, present) %}({{ folded(cell) }} in ({{ present | literal }}, {{ (present ~ ".0") | literal }})){% endmacro %}

{% macro boolean_state(cell) %}coalesce({{ cell }}, false){% endmacro %}

{% macro number_state(cell) %}
case
    when {{ cell }} is null or {{ cell }} = 0 or isnan(cast({{ cell }} as double)) then false
    when {{ cell }} > 0 and {{ cell }} = floor({{ cell }}) then true
end
{% endmacro %}

{% macro text_state(cell) %}
case
    when {{ cell }} is null or {{ folded(cell) }} in ('', '0', 'false', 'f', 'no', 'n') then false
    when {{ folded(cell) }} in ('1', 'true', 't', 'yes', 'y') then true
    when regexp_matches({{ folded(cell) }}, '^0+([.,]0+)?$') then false
    when regexp_matches({{ folded(cell) }}, '^[0-9]+([.,]0+)?$') then true
end
{% endmacro %}
