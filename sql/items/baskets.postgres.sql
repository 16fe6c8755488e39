{% from "items/macros.sql" import basket_head, identity, in_slice, masks %}
{# PostgreSQL sorts as it drops repeats, in half the time. Its steps on pairs need that order. #}
-- One row a basket, with the distinct ids of its items in order. A basket with none stays, as it counts in N.
with gathered as (
    select
        {{ identity(lines, "line") }},
        array_agg(distinct code.id order by code.id) filter (where code.id is not null) as ids,
        {{ masks(lines, "code") }}
    from {{ lines }} as line
    left join {{ codes }} as code on code.item = line.item{{ " and code.grp = line.grp" if lines.by }}
    where {{ in_slice(lines, slice, slices) }}
    group by {{ identity(lines, "line") }}
)

select
    {{ basket_head(lines, coding, first) }},
    coalesce(ids, []) as items
from (select * from gathered{{ " order by grp" if lines.by }}) as in_groups
