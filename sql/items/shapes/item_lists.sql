{# The list of a row's items, for each shape in which a row is a basket. #}

{% macro cells(cells) %}list_filter([{{ cells | join(", ") }}], lambda cell: cell is not null){% endmacro %}

{% macro split(text, separator) %}
list_transform(string_split(cast({{ text }} as varchar), {{ separator | literal }}), lambda part: trim(part))
{% endmacro %}

{# A field of a `member` that is a record. #}
{% macro field(path) %}{{ "(" * path | length }}member{% for name in path %}).{{ name | quote }}{% endfor %}{% endmacro %}

{# The same for one that is JSON text. #}
{% macro json_field(path) %}
json_extract_string(member, {{ ("$." ~ path | map("tojson") | join(".")) | literal }})
{% endmacro %}
