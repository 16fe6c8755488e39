{% from "plain/macros.sql" import basket_count, filled, has_basket %}
-- How many lines each item has. A line may repeat, so this only bounds its count. An empty item is no item.
select
    {{ "line.grp" if lines.by else "0 as grp" }},
    line.item,
    line.item_text,
    {{ filled("line.item") }} as name,
    case when {{ filled("line.item") }} is null then 0 else {{ basket_count(lines, "line") }} end as line_count
from {{ lines }} as line
where {{ has_basket(lines) }}{{ " and line.weight > 0" if lines.weighted }}
group by {{ "line.grp, " if lines.by }}line.item, line.item_text
