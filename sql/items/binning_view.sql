{% from "items/bins/macros.sql" import inside %}
-- The binning view: a line for each cell of a record, as column=value or as each range that holds its number.
-- A NULL is no item. One more line, with no item, keeps the record's basket in the count.
select {{ carried | join(", ") }}, nullif(cast(item as varchar) collate "C", '') as item
from (
    select
        {{ carried | join(", ") }},
        unnest([
        {% for cell, column in cells.items() %}
            {% for layer in layers.get(cell, []) %}
            case
                {% for each in layer %}
                when {{ inside(cell, each, column.kind) }} then {{ each.name | literal }}
                {% endfor %}
            end,
            {% endfor %}
            {% if cell not in layers %}
            {{ (column.name ~ "=") | literal }} || cast({{ cell }} as varchar),
            {% endif %}
        {% endfor %}
            ''
        ]) as item
    from {{ records }}
) as lines
where item is not null
