{% from "results/flat/macros.sql" import joined %}
-- For each list of a flat result, a text that disagrees with the items beside it.
-- Programs write other types than text and integers in many ways, so those items are only counted.
select
{% for list, kind in kinds.items() %}
    {% set text = "coalesce(cast(" ~ cells[list] ~ " as varchar), '')" %}
    min(case when
    {% if kind in ("text", "integer") %}
        {{ text | as_text }} <> coalesce({{ joined(list, kind, joiner) }}, '')
    {% else %}
        len({{ list }}) <> coalesce(len(string_split(nullif({{ text }}, ''), {{ joiner | literal }})), 0)
    {% endif %}
    then {{ text }} end){{ "," if not loop.last }}
{% endfor %}
from {{ gathered }}
