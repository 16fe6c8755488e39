{# The list of a row's items, for each shape in which a row is a basket. #}

{% macro cells(cells) %}list_filter([{{ cells | join(", ") }}], lambda cell: cell is not null){% endmacro %}

{% macro split(text, separator) %}
list_transform(string_split(cast({{ text }} as varchar), {{ separator | literal }}), lambda part: trim(part))
{% endmacro %}

{# A field of a `member` that is a record. #}
{% macro field(path) %}{{ "(" * path | length }}member{% for name in path %}).{{ name | quote }}{% endfor %}{% endmacro %}

{# The same for one that is JSON text. #}
{% macro json_field(path) %}
{% set keys %}{% for key in path %}."{{ key | replace("\\", "\\\\") | replace('"', '\\"') }}"{% endfor %}{% endset %}
json_extract_string(member, {{ ("$" ~ keys) | literal }})
{% endmacro %}

{# The records in a `cell` of JSON text. Some programs write a list of one record as just that record. #}
{% macro json_records() %}
{{ spell.json_members("case when starts_with(trim(cell), '{') then '[' || cell || ']' else nullif(trim(cell), '') end") }}
{% endmacro %}
