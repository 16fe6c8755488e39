-- Takes the cells of a saved CSV file. Gives them without the marks that disarm formulas and,
-- unless they are text, without a spreadsheet's padding and decimal commas. Cheap tests guard the slow functions.
select
{% for column in columns %}
    {% set cell = "raw." ~ column.cell %}
    {% set is_text = column.role in ("text", "joined", "member") %}
    {% set has_comma = decimal_comma and column.role in ("count", "measure", "amount") %}
    {% set value = "replace(" ~ cell ~ ", ',', '.')" if has_comma else cell %}
    case
        when contains({{ cell }}, '''') then {{ unguarded(cell) if is_text else "trim(" ~ unguarded(cell) ~ ")" }}
    {% if not is_text %}
        when {{ cell }} = '' or {{ cell }} like ' %' or {{ cell }} like '% ' then nullif(trim({{ value }}), '')
    {% endif %}
        else {{ value }}
    end as {{ column.cell }}{{ "," if not loop.last }}
{% endfor %}
from ({{ cells }}) as raw
