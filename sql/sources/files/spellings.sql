{% from "sources/files/macros.sql" import cells_of, is_marker %}
-- Takes rows of text. For each named column, gives every combination of spellings that fits a value, and the other
-- fields of a Cells.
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
    sum(cells) as cells,
    count(*) as different_values,
    bool_and(regexp_full_match(value, {{ sorts_as_date | literal }})) as sort_as_dates,
    case when 2 * count_if(is_date_like) > count(*) then min(value) filter (is_date_like) end as other_date
from (select *, regexp_full_match(value, {{ date_like | literal }}) as is_date_like from distinct_values)
where value is not null and not {{ is_marker("value", markers) }}
group by position, fits
order by position, example
