{% from "items/macros.sql" import has_basket %}
-- A basket whose lines disagree on its weight, with two of those weights.
select min(weight), max(weight), {{ lines.basket_cells | join(", ") }}
from {{ lines }}
where {{ has_basket(lines) }}
group by {{ (lines.group_cells + lines.basket_cells) | join(", ") }}
having min(weight) < max(weight)
limit 1
