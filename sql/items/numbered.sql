{% from "items/ids.sql" import of_group %}
-- Number the nodes that have enough lines to be frequent, rarest first. This is the item order of the search.
-- Items of one attribute are a family, of which a pattern holds at most one; any other item is its own family.
with numbered as (
    select
        cast(row_number() over (
            order by {{ coding.anchor ~ " desc, " if coding.anchor }}node.grp asc, node.lines asc, name asc
        ) - 1 as integer){{ " * 2" if coding.absent }} as id,
        row_number() over (partition by node.grp order by node.lines desc, name desc) as rank,
        node.grp,
        name,
        node.lines
    from {{ nodes }} as node
{% if groups %}
    join {{ groups }} as sized on sized.grp = node.grp
{% endif %}
    where node.lines >= {{ "sized.min_count" if groups else of_group(coding.min_lines or coding.min_count, "node.grp") }}{{ " and " ~ coding.allowed if coding.allowed }}
)

select
    id,
    grp,
    name,
    lines,
    case when rank <= 63 then cast(rank - 1 as integer) end as common,
{% if attributes %}
    case
    {% for prefix in attributes %}
        when starts_with(name, {{ prefix | literal }}) then -{{ loop.index }}
    {% endfor %}
        else id
    end as family
{% else %}
    id as family
{% endif %}
from numbered
