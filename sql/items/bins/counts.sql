{% from "items/bins/macros.sql" import inside %}
-- How many records fall in each of the given bins, by its number.
select bin, cast(sum(weight) as bigint)
from (
    select
        case
        {% for each in bins %}
            when {{ inside(binner.cell, each, column.kind) }} then {{ loop.index0 }}
        {% endfor %}
        end as bin,
        {{ binner.weight }} as weight
    from {{ binner.records }}
) as binned
group by bin
