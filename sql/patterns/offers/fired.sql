-- Each offer to each basket that holds its antecedent and lacks its item.
select line.basket, offer.item_id, offer.set_id, offer.vote
from (select basket, items, unnest(items) as id from {{ baskets }}) as line
join {{ offers }} as offer on offer.antecedent_id = line.id
where not list_contains(line.items, offer.item_id)
