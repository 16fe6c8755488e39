-- How many of the rules' items the data lacks; one of them; one named like a range; and one named like an ancestor.
select
    count(*),
    min(name),
    min(case when regexp_matches(name, '=(-?[0-9]*[.][.]-?[0-9]*$|[(\[].*, )') then name end),
    min(case when regexp_matches(name, '^[^=]+=.') then name end)
from (select cast(name as varchar) as name from {{ nodes }} group by 1 having max(lines) = 0) as unseen
