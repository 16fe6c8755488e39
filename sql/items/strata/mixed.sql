{% from "items/macros.sql" import identity %}
-- A basket whose lines differ in the columns of --control-for.
select {{ lines.basket_cells | join(", ") }}
from {{ traits }}
group by {{ identity(lines) }}
having count(*) > 1
limit 1
