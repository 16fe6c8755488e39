{% from "items/macros.sql" import has_basket, identity, same_basket %}
-- Top each basket's offers up with the commonest items that it lacks, and has not been offered.
-- Those are among the first so many: one for each of its lines, and one for each offer.
with taken as (
    select {{ identity(lines) }}, {{ name }} as name, 0 as offers from {{ lines }} where {{ has_basket(lines) }}
{% if made %}
    union all
    select {{ identity(lines) }}, name, 1 from {{ made }}
{% endif %}
),

wanting as (
    select {{ identity(lines) }}, sum(offers) as offers, cast(count(*) - sum(offers) as integer) + {{ top }} as last
    from taken
    group by {{ identity(lines) }}
    having sum(offers) < {{ top }}
),

open as (
    select
        popular.grp,
        wanted.{{ lines.basket_cells | join(", wanted.") }},
        popular.name,
        cast(wanted.offers + row_number() over (partition by {{ identity(lines, "wanted") }} order by popular.place asc) as integer) as rank
    from (select *, {{ spell.series(1, "last") }} as place from wanting) as wanted
    join {{ popular }} as popular on popular.place = wanted.place{{ " and popular.grp = wanted.grp" if lines.by }}
    anti join taken on {{ same_basket(lines, "taken", "wanted") }} and taken.name = popular.name
)

select * from open where rank <= {{ top }}
