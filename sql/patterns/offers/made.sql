-- Those offers, each with the columns of its basket.
select
    basket.grp,
{% for cell in lines.basket_cells %}
    basket.{{ cell }},
{% endfor %}
{% for column in ["item", "name"] + ["label"] * offers.labelled + ["confidence", "lift"] + offers.lists %}
    offer.{{ column }},
{% endfor %}
    ranked.rank
from {{ ranked }} as ranked
join {{ offers.table }} as offer on offer.set_id = ranked.set_id
join {{ offers.baskets.table }} as basket on basket.basket = ranked.basket
