{% from "items/macros.sql" import identity, same_basket %}
-- The entities that each basket belongs to.
select basket.basket, line.{{ lines.entity_cells | join(", line.") }}
from (
    select distinct {{ identity(lines) }}, {{ lines.entity_cells | join(", ") }}
    from {{ lines }}
    where {{ lines.entity_cells | join(" is not null and ") }} is not null
) as line
join {{ baskets }} as basket on {{ same_basket(lines, "basket", "line") }}
