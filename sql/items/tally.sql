{% from "items/macros.sql" import has_basket, line_count %}
{% set basket = lines.basket_cells[0] if lines.basket_cells | length == 1 else "case when " ~ has_basket(lines) ~ " then 1 end" %}
-- How many lines each item has. A line may repeat, so this only bounds the item's count from above.
select
    {{ "grp" if lines.by else "0 as grp" }},
    item,
    count(*) as all_rows,
    count({{ basket }}) as basket_rows,
    {{ line_count(lines, basket) }} as lines
from {{ lines }}
group by {{ "grp, " if lines.by }}item
