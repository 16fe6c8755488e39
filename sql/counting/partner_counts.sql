-- The most items that are wanted under one root, the tests that looking for each in the root's baskets would take,
-- and whether no item comes before its root.
select coalesce(max(wanted.place) + 1, 1), coalesce(sum(root.count), 0), bool_and(wanted.item >= wanted.space)
from {{ wanted }} as wanted
join {{ items }} as root on root.id = wanted.space
