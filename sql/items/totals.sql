-- The number of lines, of distinct items, of lines with no basket, and of lines with no item.
select
    coalesce(sum(lines), 0),
    count(distinct case when lines > 0 then item end),
    cast(sum(all_lines - lines) as bigint),
    cast(sum(case when item is null then lines end) as bigint)
from {{ tally }}
