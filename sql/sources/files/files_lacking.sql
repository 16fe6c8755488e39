-- Takes a scan, and gives the files that have rows, but no value in a column.
select sqlmine_file
from (
{{ rows }}
)
group by sqlmine_file
having count({{ value }}) = 0
