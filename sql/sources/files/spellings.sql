{% from "sources/files/macros.sql" import cells_of, is_marker %}
-- Takes rows of text. For each named column, gives every combination of spellings that fits a value, with an example
-- and the number of such cells.
with distinct_values as (
    select position, value, count(*) as cells
    from (
{{ cells_of(rows, names) }}
    )
    group by position, value
)
select
    position,
    [
    {% for spelling in spellings %}
        case when regexp_full_match(value, {{ spelling.pattern | literal }})
            then {{ spelling.convert("value") }} is not null end{{ "," if not loop.last }}
    {% endfor %}
    ] as fits,
    min(value) as example,
    sum(cells) as cells
from distinct_values
where value is not null and not {{ is_marker("value", markers) }}
group by position, fits
order by position, example
