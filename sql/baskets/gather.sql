{% from "macros.sql" import basket_columns, signature_bit %}
{% from "baskets/macros.sql" import basket_head, in_slice %}
-- One row a basket, with the distinct ids of its items in no order. A basket with none stays, as it counts in N.
with coded as (
    select {{ basket_columns(keys, by, "line") }}, code.id
    from {{ lines }} as line
    {{ "join" if all_coded else "left join" }} {{ codes }} as code on code.item = line.item{{ " and code.grp = line.grp" if by }}
    where {{ in_slice(keys, slice, slices) }}
{% if scattered %}
    -- Sorting is cheaper than growing a million lists at once.
    order by {{ keys | join(", ") }}
{% endif %}
),

gathered as (
    select
        {{ basket_columns(keys, by) }},
        array_agg(id) filter (where id is not null) as ids,
        bit_or({{ signature_bit("id") }}) as signature
    from coded
    group by {{ basket_columns(keys, by) }}
),

-- Numbering runs on one thread, and so would this if it were not finished first.
listed as materialized (
    select
        {{ basket_columns(keys, by) }},
        signature,
        -- Ids with different bits are different. Otherwise, on a short list, searching is cheaper than hashing.
        case
            when ids is null then []
            when bit_count(signature) = len(ids) then ids
            when len(ids) <= 64 then list_filter(ids, lambda id, place: list_position(ids, id) = place)
            else list_distinct(ids)
        end as items
    from gathered
)

select
    {{ basket_head(keys, by, coding, first) }},
    items
from listed
