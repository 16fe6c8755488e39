-- In each group, those candidates that could have the highest counts, of the kind that a threshold is found from.
select *
from (
    select *, row_number() over (partition by grp order by most desc, id asc) as place
    from {{ level }}
    where steps > 1{% for flag in flags %} and {{ flag }}{% endfor %}

) as ranked
where place <= {{ each }}
