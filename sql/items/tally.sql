{% from "macros.sql" import has_basket %}
-- How many lines each item has. A line may repeat, so this only bounds the item's count from above.
select
    {{ "grp" if by else "0 as grp" }},
    item,
    count(*) as all_lines,
    count({{ keys[0] if keys | length == 1 else "case when " ~ has_basket(keys) ~ " then 1 end" }}) as lines
from {{ lines }}
group by {{ "grp, " if by }}item
