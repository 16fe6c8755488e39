{% from "items/macros.sql" import same_basket %}
-- Each basket with its stratum. NULL is a value like any other.
select basket.basket, kind.stratum, {{ "basket.weight" if lines.weighted else "1 as weight" }}
from {{ traits }} as trait
join {{ kinds }} as kind on kind.band = trait.band{{ " and kind.grp = trait.grp" if lines.by }}
{% for cell in lines.control_cells %}
    and kind.{{ cell }} is not distinct from trait.{{ cell }}
{% endfor %}
join {{ baskets }} as basket on {{ same_basket(lines, "basket", "trait") }}
