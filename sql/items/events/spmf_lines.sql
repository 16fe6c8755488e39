-- A line for each item, whose time is the number of its step. An entity with no item keeps one line.
select basket_1, time, case when token not in ('-1', '-2') then token collate "C" end as item
from (
    select *, {{ "1 + count(case when token = '-1' then 1 end) over (partition by basket_1 order by place asc)" if has_steps else "place" }} as time
    from {{ tokens }}
) as timed
where token not in ('-1', '-2') or place = 1
