{% from "items/macros.sql" import has_basket, identity, line_count %}
-- Each group's items, from the commonest down.
select grp, name, row_number() over (partition by grp order by count desc, name asc) as place
from (
    select {{ "grp" if lines.by else "0 as grp" }}, {{ name }} as name, {{ line_count(lines) }} as count
    from (
        select distinct {{ identity(lines) }}, item{{ ", weight" if lines.weighted }}
        from {{ lines }}
        where {{ has_basket(lines) }} and item is not null
    ) as held
    group by {{ "grp, " if lines.by }}item
) as counted
