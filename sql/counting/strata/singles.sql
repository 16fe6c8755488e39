{% from "items/ids.sql" import basket_count %}
-- The count of each single item in each stratum.
select given.set_id, counted.stratum, counted.count
from (
    select id, stratum, {{ basket_count(baskets) }} as count
    from (
        select member.stratum, member.weight, unnest(basket.items) as id
        from {{ baskets.table }} as basket
        join {{ strata }} as member on member.basket = basket.basket
    ) as lines
    group by id, stratum
) as counted
join {{ sets }} as given on given.items[1] = counted.id
