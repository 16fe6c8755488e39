{% from "macros.sql" import basket_columns, draw, has_basket %}
-- One row a basket, with the distinct ids of its items in no order. A basket with none stays, as it counts in N.
with coded as (
    select {{ basket_columns(keys, by, "line") }}, code.id, code.signature
    from {{ lines }} as line
    {{ "join" if all_coded else "left join" }} {{ codes }} as code on code.item = line.item{{ " and code.grp = line.grp" if by }}
    where {{ has_basket(keys) }}
{% if slices > 1 %}
        and {{ draw(keys, -1) }} % {{ slices }} = {{ slice }}
{% endif %}
{% if scattered %}
    -- Sorting is cheaper than growing a million lists at once.
    order by {{ keys | join(", ") }}
{% endif %}
),

gathered as (
    select {{ basket_columns(keys, by) }}, array_agg(id) filter (where id is not null) as ids, bit_or(signature) as signature
    from coded
    group by {{ basket_columns(keys, by) }}
)

select
    row_number() over ({{ "order by grp" if by }}) - 1 + {{ first }} as basket,
    {{ "grp" if by else "0 as grp" }},
    signature,
{% if coding.keep_keys %}
    {{ keys | join(", ") }},
{% endif %}
{% if coding.sample_seed is not none %}
    {{ draw(basket_columns(keys, by).split(", "), coding.sample_seed) }} as draw,
{% endif %}
    -- On a short list, searching is cheaper than hashing.
    case
        when ids is null then []
        when len(ids) <= 64 then list_filter(ids, lambda id, place: list_position(ids, id) = place)
        else list_distinct(ids)
    end as items
from gathered
