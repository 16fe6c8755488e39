{% from "items/ids.sql" import basket_count %}
-- Count cells that several pairs share. Only a frequent cell can hold a frequent pair.
select cell
from {{ occurrences }}
group by cell
having {{ basket_count(baskets) }} >= {{ floor }}
