-- The most items that are wanted under one root, and whether no item comes before its root.
select coalesce(max(position) + 1, 1), bool_and(item >= space)
from {{ wanted }}
