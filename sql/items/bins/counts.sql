{% from "items/bins/macros.sql" import inside %}
-- How many records fall in each of the given bins, by its number.
select bin, count(*)
from (
    select
        case
        {% for each in bins %}
            when {{ inside(cell, each, column.kind) }} then {{ loop.index0 }}
        {% endfor %}
        end as bin
    from {{ records }}
) as binned
group by bin
