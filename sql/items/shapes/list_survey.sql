-- How many cells spell a list and how many do not, with one of those. R writes a list of one item as just that item.
select
    count(case when is_list then 1 end),
    count(case when not is_list then 1 end),
    min(case when not is_list then cell end),
    bool_or(starts_with(cell, 'c(')) and bool_and(is_list or not starts_with(cell, 'c('))
from (select cell, regexp_matches(cell, {{ whole | literal }}) as is_list from {{ rows }}) as cells
where trim(cell) not in ('', 'NA', 'NULL', 'null', 'None', 'nan', 'NaN')
