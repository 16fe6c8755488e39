{% from "items/macros.sql" import has_basket, identity, line_count, min_count %}
-- In each group, the lower of the counts that the threshold comes to on the two sides.
with sizes as (
    select {{ "grp" if lines.by else "0 as grp" }}, {{ line_count(lines) }} as total
    from (select distinct {{ identity(lines) }}{{ ", weight" if lines.weighted }} from {{ lines }} where {{ has_basket(lines) }}) as baskets
    group by {{ "grp, " if lines.by }}{{ lines.basket_cells[-1] }}
)

select grp, min({{ min_count(coding, in_step) }})
from (select grp, total, cast(sum(total) over (partition by grp) as bigint) as whole_total from sizes) as sides
group by grp
