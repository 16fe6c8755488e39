{# The list of a row's items, for each shape in which a row is a basket. #}

{% macro cells(cells) %}list_filter([{{ cells | join(", ") }}], lambda cell: cell is not null){% endmacro %}

{% macro split(text, separator) %}
list_transform(string_split(cast({{ text }} as varchar), {{ separator | literal }}), lambda part: trim(part))
{% endmacro %}

{# A word is a run of letters, marks and digits. An apostrophe inside it belongs to it. #}
{% macro words(text) %}
regexp_extract_all(lower(cast({{ text }} as varchar)), '[\p{L}\p{M}\p{N}]+(?:[''’][\p{L}\p{M}\p{N}]+)*', 0)
{% endmacro %}
