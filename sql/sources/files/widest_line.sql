-- Takes split lines, and gives the most cells that any of them has.
select coalesce(max(len(items)), 1) as width
from (
{{ split_lines }}
)
