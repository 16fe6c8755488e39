-- The digits that a numeric column needs before the point, after it, and after it without trailing zeros; whether it
-- holds NaN or infinity, which have no scale; and whether a double would keep every value.
select
    coalesce(max(length(cast(trunc(abs(number)) as text))) filter (where abs(number) >= 1), 0),
    coalesce(max(scale(number)), 0),
    coalesce(max(min_scale(number)), 0),
    coalesce(bool_or(scale(number) is null), false),
    coalesce(bool_and(case
        when scale(number) is null then true
        when length(cast(number as text)) < 300 then cast(cast(cast(number as float8) as text) as numeric) = number
        else false
    end), true)
from (select {{ "unnest(" ~ column ~ ")" if is_list else column }} as number from {{ rows }}) as numbers
where number is not null
