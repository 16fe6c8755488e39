{% from "items/ids.sql" import of_group %}
{% from "items/macros.sql" import has_basket, identity, line_count %}
-- Each group's number of baskets, and the count that its threshold comes to.
with sizes as (
    select {{ "grp" if lines.by else "0 as grp" }}, {{ line_count(lines) }} as total
{% if coding.min_support %}
    from (select distinct {{ identity(lines) }}{{ ", weight" if lines.weighted }} from {{ lines }} where {{ has_basket(lines) }}) as baskets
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
    cast({{ of_group(coding.min_count, "grp") }} as bigint) as min_count
{% endif %}
from sizes
