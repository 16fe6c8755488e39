-- How many candidates the next self-join will give.
select sum(siblings * (siblings - 1) - others * (others - 1)) / 2
from (
    select count(*) as siblings, {{ "count(case when item >= " ~ anchor_limit ~ " then 1 end)" if anchor_limit else 0 }} as others
    from {{ level }}
    group by parent
) as families
