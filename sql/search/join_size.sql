-- How many candidates the join of a level with itself will give. Two items that are no anchors do not join.
{% set anchored = ids.anchor_limit and level.length == 1 %}
select sum(siblings * (siblings - 1) - others * (others - 1)) / 2
from (
    select count(*) as siblings, {{ "count(case when item_1 >= %d then 1 end)" % ids.anchor_limit if anchored else 0 }} as others
    from {{ level }}
    group by parent
) as parents
