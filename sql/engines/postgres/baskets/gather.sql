{% from "macros.sql" import basket_columns, signature_bit %}
{% from "baskets/macros.sql" import basket_head, in_slice %}
{# PostgreSQL has no lambdas, and sorts as it drops repeats, in half the time. The steps on pairs need that order. #}
-- One row a basket, with the distinct ids of its items in order. A basket with none stays, as it counts in N.
with gathered as (
    select {{ basket_columns(keys, by, "line") }}, array_agg(distinct code.id order by code.id) filter (where code.id is not null) as ids,
        bit_or({{ signature_bit("code.id") }}) as signature
    from {{ lines }} as line
    left join {{ codes }} as code on code.item = line.item{{ " and code.grp = line.grp" if by }}
    where {{ in_slice(keys, slice, slices) }}
    group by {{ basket_columns(keys, by, "line") }}
)

select
    {{ basket_head(keys, by, coding, first) }},
    coalesce(ids, []) as items
from gathered
