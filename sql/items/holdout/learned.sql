{% from "items/macros.sql" import same_basket %}
-- The lines of all other baskets.
select line.*
from {{ lines }} as line
anti join {{ held }} as basket on {{ same_basket(lines, "basket", "line") }}
