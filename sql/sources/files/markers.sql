{% from "sources/files/macros.sql" import cells_of, is_marker %}
-- Takes rows of text. For each named column, counts the cells that may stand for a missing value.
select position, value, count(*) as cells
from (
{{ cells_of(rows, names) }}
)
where {{ is_marker("value", markers) }}
group by position, value
order by position, value
