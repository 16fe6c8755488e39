{% from "items/macros.sql" import has_basket, identity, line_count, min_count %}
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

select grp, total, {{ min_count(coding) }} as min_count
from sizes
