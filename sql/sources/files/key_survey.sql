-- Takes a column of numbers as text. Gives two texts of one number, if there are any; whether a number would be
-- spelled otherwise than its text; and the scale of the decimal that would spell them all alike, if there is one.
with texts as (
    select distinct {{ text }} as text
    from (
{{ rows }}
    )
),

numbers as (
    select
        list(text order by text) as texts,
        min(text) as first_text,
        cast({{ number }} as varchar) as spelled,
        length(regexp_extract(min(text), '^-?(?:0|[1-9]\d*)\.(\d{1,20})$', 1)) as scale
    from texts
    where text is not null
    group by spelled
)

select
    min(texts) filter (len(texts) > 1) as merged,
    bool_or(spelled not in (first_text, first_text || '.0')) as is_respelled,
    case when min(scale) = max(scale) then min(scale) end as scale
from numbers
