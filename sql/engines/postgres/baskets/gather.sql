{% from "macros.sql" import basket_columns, draw, has_basket %}
{# PostgreSQL has no lambdas, and sorts as it drops repeats, in half the time. The steps on pairs need that order. #}
-- One row a basket, with the distinct ids of its items in order. A basket with none stays, as it counts in N.
with gathered as (
    select {{ basket_columns(keys, by, "line") }}, array_agg(distinct code.id order by code.id) filter (where code.id is not null) as ids,
        bit_or(code.signature) as signature
    from {{ lines }} as line
    left join {{ codes }} as code on code.item = line.item{{ " and code.grp = line.grp" if by }}
    where {{ has_basket(keys) }}
{% if slices > 1 %}
        and {{ draw(keys, -1) }} % {{ slices }} = {{ slice }}
{% endif %}
    group by {{ basket_columns(keys, by, "line") }}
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
    coalesce(ids, []) as items
from gathered
