-- In each group, the count with a given rank.
{% if by_group %}
select grp, count
from (select grp, count, row_number() over (partition by grp order by count desc) as place from {{ rows }}) as ranked
where place = {{ rank }}
{% else %}
select grp, count
from {{ rows }}
order by count desc
limit 1 offset {{ rank - 1 }}
{% endif %}
