{# The state of a one-hot cell: above 0 is present, 0 and below are absent, and NULL is plainly neither. #}

{% macro folded(cell) %}lower(trim(cast({{ cell }} as varchar))){% endmacro %}

{% macro equals(cell, present) %}
case when {{ folded(cell) }} in ({{ present | literal }}, {{ (present ~ ".0") | literal }}) then 1 else 0 end
{% endmacro %}

{% macro boolean_state(cell) %}case when {{ cell }} then 1 else 0 end{% endmacro %}

{% macro number_state(cell) %}
case when isnan(cast({{ cell }} as double)) then 0 when {{ cell }} > 0 then 1 when {{ cell }} < 0 then -1 else 0 end
{% endmacro %}

{# `markers` are the words for a missing value, in lower case. #}
{% macro text_state(cell, markers) %}
{% set number = "([0-9]+|[0-9]{1,3}(,[0-9]{3})+|[0-9]{1,3}([.][0-9]{3})+)([.,][0-9]*)?|[.,][0-9]+" %}
case
    when {{ cell }} is null or {{ folded(cell) }} in ('', '0', 'false', 'f', 'no', 'n') then 0
    when {{ folded(cell) }} in ('1', 'true', 't', 'yes', 'y') then 1
    when {{ folded(cell) }} in ('?', {{ markers | map("literal") | join(", ") }}) then 0
    when regexp_matches({{ folded(cell) }}, '^[-+]?(0+([.,]0*)?|[.,]0+)$') then 0
    when regexp_matches({{ folded(cell) }}, '^[+]?({{ number }})$') then 1
    when regexp_matches({{ folded(cell) }}, '^-({{ number }})$') then -1
end
{% endmacro %}
