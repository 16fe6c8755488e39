{% from "sources/files/macros.sql" import cell_names %}
-- Takes cells, and gives one row: whether each column holds a value, and whether the reader missed an opening quote,
-- as it does after more than one space.
select
    [
    {% for position in range(width) %}
        {% if padded %}
        bool_or(regexp_matches(cell_{{ position }}, '[^\p{Cc}\pZ]')){{ "," if not loop.last }}
        {% else %}
        bool_or(cell_{{ position }} <> ''){{ "," if not loop.last }}
        {% endif %}
    {% endfor %}
    ] as filled,
    {% if loosely_quoted %}
    bool_or(regexp_matches(concat_ws(chr(0), '', {{ cell_names(width) }}), '\x00\s+"')) as missed_quote
    {% else %}
    false as missed_quote
    {% endif %}
from (
{{ cells }}
)
