-- How many candidates the join will make; and how often an entity would hold both their halves by chance.
with heads as (select tail as middle, count(*) as patterns, sum(count) as holders from {{ level }} group by tail),

tails as (select head as middle, count(*) as patterns, sum(count) as holders from {{ level }} group by head)

select sum(cast(heads.patterns as double) * tails.patterns), sum(cast(heads.holders as double) * tails.holders / middle.count)
from heads
join tails on tails.middle = heads.middle
join {{ level.parents }} as middle on middle.id = heads.middle
