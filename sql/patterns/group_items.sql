-- Each number of frequent items that some group has.
select distinct count(*)
from {{ items }}
group by grp
