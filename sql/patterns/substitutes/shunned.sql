{% macro in_order(column) %}case when one.name < other.name then [one.{{ column }}, other.{{ column }}] else [other.{{ column }}, one.{{ column }}] end{% endmacro %}
-- The pairs that meet less often than expected, or never. The margin is for what the expected count lost in rounding.
with named as (
    select item.id, item.grp, item.name{{ ", coalesce(labelled.label, cast(item.name as varchar)) as label" if labels }}
    from {{ items }} as item
{% if labels %}
    left join {{ labels }} as labelled on labelled.name = cast(item.name as varchar)
{% endif %}
)

select one.grp, {{ in_order("name") }} as items, {{ in_order("label") ~ " as labels, " if labels }}coalesce(met.count, 0) as count, pair.expected_count
from {{ pairs }} as pair
left join {{ met }} as met on met.a = pair.item_1 and met.b = pair.item_2
join named as one on one.id = pair.item_1
join named as other on other.id = pair.item_2
where coalesce(met.count, 0) < pair.expected_count * (1 - 1e-9)
