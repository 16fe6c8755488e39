{% from "items/macros.sql" import identity, same_basket %}
-- The distinct items of each held-out basket that has two or more, and which of them is hidden.
select {{ identity(lines) }}, weight, item, position - 1 = draw % size as is_hidden
from (
    select
        *,
        row_number() over (partition by {{ identity(lines) }} order by item asc) as position,
        count(*) over (partition by {{ identity(lines) }}) as size
    from (
        select distinct {{ identity(lines, "basket") }}, basket.weight, basket.draw, line.item
        from {{ lines }} as line
        join {{ held }} as basket on {{ same_basket(lines, "basket", "line") }}
        where line.item is not null
    ) as held_items
) as placed
where size > 1
