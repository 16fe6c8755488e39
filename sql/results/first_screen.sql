{% from "patterns/judging.sql" import judged %}
-- The first rows to show: those that are the best row of each of their items, and then the next best.
-- Each group is judged by itself, and the groups take turns.
{# The rows keep their columns and gain some named sqlmine_…, of which sqlmine_place gives their order.
   Those that meet the conditions `first`, in turn, come before all others. #}
{% set by = groups | map("quote") | list %}
with {{ judged(table, order, lists, groups, named) }},
shown as (
    select
        *,
        row_number() over (
            {{ "partition by " ~ by | join(", ") if by }}
            order by {% for condition in first %}coalesce({{ condition }}, false) desc, {% endfor %}sqlmine_repeats asc, sqlmine_rank asc
        ) as sqlmine_turn
    from judged
    order by sqlmine_turn asc, sqlmine_rank asc
    limit {{ limit }}
)
select *, row_number() over (order by sqlmine_turn asc, sqlmine_rank asc) as sqlmine_place
from shown
order by sqlmine_place asc
