{% from "items/ids.sql" import basket_count %}
-- Count the pairs that fall in a frequent cell.
select a, b, {{ basket_count(baskets) }} as count
from {{ occurrences }} as occurrence
join {{ frequent }} as frequent on frequent.cell = occurrence.cell
group by a, b
having {{ basket_count(baskets) }} >= {{ floor }}
