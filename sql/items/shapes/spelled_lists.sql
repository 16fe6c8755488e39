{# Reads a `cell` of text that spells a list. #}

{# Whether bare text is what R, Python, JSON or SQL writes for a missing value. NA may be Namibia, unless `na`. #}
{% macro is_missing(text, na="true") -%}
(trim({{ text }}) in ('NULL', 'null', 'None', 'nan', 'NaN') or (trim({{ text }}) = 'NA' and {{ na }}))
{%- endmacro %}

{# Its members as they are written, quotes and all. NumPy puts only spaces between numbers. #}
{% macro members(grammar, separator) %}
{% set inner = "regexp_replace(cell, " ~ grammar.ends | literal ~ ", '', 'g')" %}
case
    when regexp_matches(cell, '^\[[-0-9.\s]+\]$') then regexp_extract_all(cell, '[-0-9.]+', 0)
    when regexp_matches(cell, {{ grammar.whole | literal }}) then list_filter(
        regexp_extract_all({{ inner }}, {{ grammar.member | literal }}, 0),
        lambda member: not {{ is_missing("member", na="starts_with(cell, 'c(')") }}
    )
    when not {{ is_missing("cell") }} then [cell]
end
{% endmacro %}

{# A `member` without its quotes. Its escapes are first respelled as JSON has them, so that the engine can read them. #}
{% macro unquoted() %}
{% set value = "case when starts_with(member, 'np.') then regexp_replace(member, '^np[.]\\w+[(]|[)]$', '', 'g') else trim(member) end" %}
{% set as_json %}
'["' || replace(replace(replace(replace(replace(
    regexp_replace({{ value }}, '^["'']|["'']$', '', 'g'),
    '\\', '\u005c'), '\"', '\u0022'), '\''', ''''), '"', '\u0022'), '\x', '\u00') || '"]'
{% endset %}
case
    when not regexp_matches(member, '^(np[.]\w+[(])?["'']') then {{ value }}
    when strpos(member, chr(92)) = 0 then regexp_replace({{ value }}, '^["'']|["'']$', '', 'g')
    else ({{ spell.json_members(as_json | trim) }})[1]
end
{% endmacro %}
