-- Takes a scan, and gives the files in which a column has a value.
select distinct sqlmine_file
from (
{{ rows }}
)
where {{ value }} is not null
