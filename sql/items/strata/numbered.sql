-- Each basket with its stratum. NULL is a value like any other.
select trait.basket, kind.stratum, trait.weight
from {{ traits }} as trait
join {{ kinds }} as kind on kind.band = trait.band{{ " and kind.grp = trait.grp" if lines.by }}
{% for cell in lines.control_cells %}
    and kind.{{ cell }} is not distinct from trait.{{ cell }}
{% endfor %}
