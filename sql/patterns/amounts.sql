{% from "items/macros.sql" import same_basket %}
-- The value of each item in each basket. Doubles are added as decimals, so that the order of adding cannot matter.
select basket.basket, basket.grp, line.item, sum({{ "cast(nullif(cast(line.value as double), cast('NaN' as double)) as decimal(38, 12))" if floating else "line.value" }}) as value
from {{ lines }} as line
join {{ baskets }} as basket on {{ same_basket(lines, "basket", "line") }}
where basket.basket in (select basket from {{ held }})
group by basket.basket, basket.grp, line.item
