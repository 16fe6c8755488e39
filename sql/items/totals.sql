-- The number of lines, of distinct items, of lines with no basket, and of lines with no item.
select
    coalesce(sum(basket_rows), 0),
    count(distinct case when lines > 0 then item end),
    cast(sum(all_rows - basket_rows) as bigint),
    cast(sum(case when item is null then basket_rows end) as bigint)
from {{ tally }}
