{% set columns = "m" ~ range(masks) | join(", m") %}
-- Under a root, many baskets are equal. Each is a mask of its items' places; equal ones get one run of bits.
with masked as (
    select
        space{% for mask in range(masks) %},
        bit_or({{ "case when place // 63 = " ~ mask ~ " then cast(1 as bigint) << (place % 63) else 0 end" if masks > 1 else "cast(1 as bigint) << place" }}) as m{{ mask }}
        {%- endfor %}

    from {{ projection }}
    group by basket, space
)

select space, {{ columns }}, cast(sum(count(*)) over (partition by space order by {{ columns }}) as bigint) as run_end, count(*) as baskets
from masked
group by space, {{ columns }}
