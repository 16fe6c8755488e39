{% from "items/ids.sql" import of_group %}
-- Number the nodes that have enough lines to be frequent, rarest first. This is the item order of the search.
-- A pattern holds at most one item of a family: of one attribute, or with one value of --across. Its items are all
-- of one clan: they have one value of --within.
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
    numbered.name,
    lines,
    {{ "coalesce(within_kin.kin, id)" if "within" in kinship else 0 }} as clan,
    case when rank <= 63 then cast(rank - 1 as integer) end as common,
{% if attributes %}
    case
    {% for prefix in attributes %}
        when starts_with(numbered.name, {{ prefix | literal }}) then -{{ loop.index }}
    {% endfor %}
        else id
    end as family
{% else %}
    {{ "coalesce(across_kin.kin, id)" if "across" in kinship else "id" }} as family
{% endif %}
from numbered
{% for option, table in kinship.items() %}
left join {{ table }} as {{ option }}_kin on {{ option }}_kin.name = {{ "numbered.name" | as_text }}
{% endfor %}
