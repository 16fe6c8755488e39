-- In each group, the number of items, and of those that a pair may start with.
select count(*), count({{ "case when id < %d then 1 end" % ids.anchor_limit if ids.anchor_limit else "*" }})
from {{ items }}
group by grp
