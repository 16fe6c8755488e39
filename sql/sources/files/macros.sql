{# Expressions on the cells of a file. #}

{% macro plain_spaces(text) -%}
regexp_replace({{ text }}, '[\xA0\x{2007}\x{202F}]', ' ', 'g')
{%- endmacro %}

{# Text with plain spaces, and no spaces or control characters around it. trim() would leave tabs and line breaks. #}
{% macro trimmed(text) -%}
{{ plain_spaces("regexp_replace(" ~ text ~ ", '^[\\p{Cc}\\pZ]+|[\\p{Cc}\\pZ]+$', '', 'g')") }}
{%- endmacro %}

{% macro cell(text, padded) %}{{ trimmed(text) if padded else text }}{% endmacro %}

{% macro unless(text, nulls) -%}
{{ "nullif(" * (nulls | length) }}{{ text }}{% for null in nulls %}, {{ null | literal }}){% endfor %}
{%- endmacro %}

{% macro is_marker(text, markers) -%}
case when strlen({{ text }}) <= {{ markers | map("length") | max }} then upper({{ text }}) in {{ markers | literal }} else false end
{%- endmacro %}

{% macro cell_names(width) %}{{ numbered("cell_{}", width) | join(", ") }}{% endmacro %}

{# Whether a row of cells is not empty. Where a bare NA is read as NULL, a row that starts with one is not. #}
{% macro is_filled(width, bare_na) -%}
regexp_matches(concat({{ cell_names(width) }}), '[^\p{Cc}\pZ]'){{ " or cell_0 is null" if bare_na }}
{%- endmacro %}

{# The value that belongs to the file that a row comes from. #}
{% macro by_file(paths, values) -%}
({{ values | literal }})[list_position({{ paths | literal }}, sqlmine_file)]
{%- endmacro %}

{% macro without_json(value, type) %}
{% if type == "JSON" %}json_extract_string({{ value }}, '$')
{% elif type == "JSON[]" %}list_transform({{ value }}, lambda element: json_extract_string(element, '$'))
{% else %}{{ value }}
{% endif %}
{% endmacro %}

{# A row for each cell of the named columns: the column's position, and the cell as `value`. #}
{% macro cells_of(rows, names) %}
select
    unnest(range({{ names | length }})) as position,
    unnest([{% for name in names %}cast(text_rows.{{ name | quote }} as varchar){{ ", " if not loop.last }}{% endfor %}]) as value
from (
{{ rows }}
) as text_rows
{% endmacro %}
