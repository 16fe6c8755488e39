-- A row for each basket and each bit of its weight. Its plane, which stands in place of the weight, tells both apart.
select {{ spell.any_number() }} - 1 as basket, basket.grp, basket.items, member.stratum * {{ bits }} + member.bit as weight
from {{ baskets.table }} as basket
join (select *, {{ spell.series(0, bits - 1) }} as bit from {{ strata }}) as member on member.basket = basket.basket
where ((member.weight >> cast(member.bit as integer)) & 1) = 1
