{% from "macros.sql" import basket_columns, has_basket %}
-- Each group's number of baskets, and the count that its threshold comes to.
with sizes as (
    select {{ "grp" if by else "0 as grp" }}, count(*) as total
{% if coding.min_support %}
    from (select distinct {{ basket_columns(keys, by) }} from {{ lines }} where {{ has_basket(keys) }}) as baskets
{% else %}
    from {{ baskets }}
{% endif %}
{% if by %}
    group by grp
{% endif %}
)

select
    grp,
    total,
{% if coding.min_support %}
    {% set support = coding.min_support %}
    greatest(
        cast((cast(total as hugeint) * {{ support.numerator }} + {{ support.denominator - 1 }}) // {{ support.denominator }} as bigint),
        {{ coding.min_count }}
    ) as min_count
{% else %}
    cast({{ coding.min_count }} as bigint) as min_count
{% endif %}
from sizes
