{% from "items/macros.sql" import basket_head, identity, in_slice, masks %}
-- One row a basket, with the distinct ids of its items in no order. A basket with none stays, as it counts in N.
with coded as (
    select {{ identity(lines, "line") }}, {{ "weight, " if lines.weighted }}code.id, code.common
    from {{ lines }} as line
    {{ "join" if all_coded else "left join" }} {{ codes }} as code on code.item = line.item{{ " and code.grp = line.grp" if lines.by }}
    where {{ in_slice(lines, slice, slices) }}
{% if scattered %}
    -- Sorting is cheaper than growing a million lists at once.
    order by {{ lines.basket_cells | join(", ") }}
{% endif %}
),

gathered as (
    select {{ identity(lines) }}, array_agg(id) filter (where id is not null) as ids,
        {{ masks(lines, "coded") }}
    from coded
    group by {{ identity(lines) }}
),

-- Numbering runs on one thread, and so would this if it were not finished first.
listed as materialized (
    select
        *,
        -- Ids with different bits are different.
        case
            when ids is null then []
            when cast(bit_count(commons) as integer) + bit_count(signature) = len(ids) then ids
            else {{ spell.distinct_members("ids") }}
        end as items
    from gathered
)

select
    {{ basket_head(lines, coding, first) }},
    items
from (select * from listed{{ " order by grp" if lines.by }}) as in_groups
