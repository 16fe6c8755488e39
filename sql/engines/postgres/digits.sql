-- The digits that a numeric column needs before and after the point. NaN and infinity have no scale, and fit in none.
select
    coalesce(max(length(cast(trunc(abs(number)) as text))), 0),
    coalesce(max(coalesce(scale(number), 1000)), 0)
from (select {{ "unnest(" ~ column ~ ")" if is_list else column }} as number from {{ rows }}) as numbers
where number is not null
