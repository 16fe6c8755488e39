-- The most items that are wanted under one root, and the tests that looking for each in the root's baskets would take.
select coalesce(max(wanted.place) + 1, 1), coalesce(sum(root.count), 0)
from {{ wanted }} as wanted
join {{ items }} as root on root.id = wanted.space
