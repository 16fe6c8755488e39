{% from "bins/macros.sql" import inside %}
-- The binning view: a line for each cell of a record, as column=value or as each range that holds its number.
-- A NULL is no item, but keeps its record's basket in the count.
select {{ carried | join(", ") }}, cast(item as varchar) collate "C" as item
from (
    select
        {{ carried | join(", ") }},
        unnest(list_append(list_filter([
        {% for cell, column in cells.items() %}
            {% for each in ranges.get(cell, []) %}
            case when {{ inside(cell, each, column.kind) }} then {{ each.name | literal }} end,
            {% endfor %}
            {% if cell not in ranges %}
            {{ (column.name ~ "=") | literal }} || cast({{ cell }} as varchar),
            {% endif %}
        {% endfor %}
            cast(null as varchar)
        ], lambda cell: cell is not null), null)) as item
    from {{ records }}
) as lines
