-- The itemsets that hold an item with each flag.
select *
from {{ itemsets }}
where key in (
    select member.key
    from (select key, unnest(items) as id from {{ itemsets }}) as member
    join {{ items }} as item on item.id = member.id
    group by member.key
    having {% for flag in flags %}bool_or(item.{{ flag }}){{ " and " if not loop.last }}{% endfor %}

)
