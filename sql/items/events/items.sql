-- Number the nodes that have enough lines to be frequent. The items of a step stand in this order, that of their names.
select
    cast(row_number() over (order by node.grp asc, node.name asc) - 1 as integer) as id,
    node.grp,
    node.name,
{% for flag, condition in coding.flags.items() %}
    {{ condition }} as {{ flag }},
{% endfor %}
    cast(null as integer) as common
from {{ nodes }} as node
join {{ groups }} as sized on sized.grp = node.grp
where node.lines >= sized.min_count{{ " and " ~ coding.allowed if coding.allowed }}
