-- Takes lines that were not split, and gives each as the one cell of a row.
select items[1] as cell_0
from (
{{ split_lines }}
)
