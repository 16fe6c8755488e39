{# The list of a row's items, for each shape in which a row is a basket. #}

{% macro cells(cells) %}list_filter([{{ cells | join(", ") }}], lambda cell: cell is not null){% endmacro %}

{% macro split(text, separator) %}
list_transform(string_split(cast({{ text }} as varchar), {{ separator | literal }}), lambda part: trim(part))
{% endmacro %}

{# A word is a run of letters, marks and digits. An apostrophe inside it belongs to it. #}
{% macro words(text) %}
regexp_extract_all(lower(cast({{ text }} as varchar)), '[\p{L}\p{M}\p{N}]+(?:[''’][\p{L}\p{M}\p{N}]+)*', 0)
{% endmacro %}

{# A field of a `member` that is a record. #}
{% macro field(path) %}{{ "(" * path | length }}member{% for name in path %}).{{ name | quote }}{% endfor %}{% endmacro %}

{# The same for a `cell` that is JSON text. #}
{% macro json_records() %}from_json(nullif(trim(cell), ''), '["varchar"]'){% endmacro %}

{% macro json_field(path) %}
json_extract_string(member, {{ ("$." ~ path | map("tojson") | join(".")) | literal }})
{% endmacro %}
