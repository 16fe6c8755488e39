-- Takes rows of text. For each named column, gives every combination of spellings that fits a value, with an example.
with distinct_values as (
    select distinct
        unnest({{ names | literal }}) as name,
        unnest([{% for name in names %}text_rows.{{ name | quote }}{{ ", " if not loop.last }}{% endfor %}]) as value
    from (
{{ rows }}
    ) as text_rows
)
select
    name,
    [
    {% for spelling in spellings %}
        case when regexp_full_match(value, {{ spelling.pattern | literal }})
            then {{ spelling.convert("value") }} is not null end{{ "," if not loop.last }}
    {% endfor %}
    ] as fits,
    min(value) as example
from distinct_values
where value is not null
group by name, fits
