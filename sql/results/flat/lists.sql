-- A flat result with its lists again. Labels are cut from their text, and are NULL if it can be cut in several ways.
select
{% for name, cell in cells.items() %}
    {% if name in members %}
    {{ name }}
    {%- elif name in labelled %}
    {% set list, text = labelled[name], "cast(" ~ cell ~ " as varchar)" %}
    {% set parts = "string_split(" ~ text ~ ", " ~ joiner | literal ~ ")" %}
    {% set overlapping = ("%" ~ joiner ~ joiner.lstrip() ~ "%") | literal %}
    case
        when len({{ list }}) = 1 then [nullif({{ text }}, '')]
        when len({{ list }}) > 1 and len({{ list }}) = len({{ parts }}) and {{ text }} not like {{ overlapping }}
            then list_transform({{ parts }}, lambda part: cast(nullif(part, '') as varchar))
        else list_transform({{ list }}, lambda part: cast(null as varchar))
    end
    {%- else %}
    {{ cell }}
    {%- endif %} as {{ name | quote }}{{ "," if not loop.last }}
{% endfor %}
from {{ gathered }}
