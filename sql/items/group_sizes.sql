{% from "items/macros.sql" import identity, has_basket %}
-- Each group's number of baskets, and the count that its threshold comes to.
with sizes as (
    select {{ "grp" if lines.by else "0 as grp" }}, count(*) as total
{% if coding.min_support %}
    from (select distinct {{ identity(lines) }} from {{ lines }} where {{ has_basket(lines) }}) as baskets
{% else %}
    from {{ baskets }}
{% endif %}
{% if lines.by %}
    group by grp
{% endif %}
)

select
    grp,
    total,
{% if coding.min_support %}
    {% set support = coding.min_support %}
    greatest(
        cast({{ spell.large_quotient("cast(total as hugeint) * %d + %d" % (support.numerator, support.denominator - 1), support.denominator) }} as bigint),
        {{ coding.min_count }}
    ) as min_count
{% else %}
    cast({{ coding.min_count }} as bigint) as min_count
{% endif %}
from sizes
