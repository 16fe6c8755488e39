-- The first `limit` rows to show: those that are the best row of each of their items, and then the next best.
-- Items with one label count as one. Each group is judged by itself, and the groups take turns.
{# `lists` has, for each list of items, the column of its labels or None. `order` leaves no ties within a group.
   The rows keep their columns and gain some named sqlmine_…, of which sqlmine_place gives their order. #}
{% set by = groups | map("quote") | list %}
with ranked as (
    select
        result.*,
        row_number() over (
            order by {{ order | order_by("result") }}{% for name in by %}, result.{{ name }} asc nulls last{% endfor +%}
        ) as sqlmine_rank
    from {{ table }} as result
),
members as (
{% for items, labels in lists.items() %}
    select
        {{ (by + ["sqlmine_rank"]) | join(", ") }},
        coalesce(
            {{ labels | quote ~ "[sqlmine_at]," if labels }}
            cast({{ items | quote }}[sqlmine_at] as varchar)
        ) as sqlmine_item
    from (
        select *, {{ spell.series(1, "len(" ~ items | quote ~ ")") }} as sqlmine_at
        from ranked
        where len({{ items | quote }}) > 0
    ) as positions
    {{ "union all" if not loop.last }}
{% endfor %}
),
repeats as (
    select distinct sqlmine_rank
    from (
        select
            sqlmine_rank,
            min(sqlmine_rank) over (partition by {{ (by + ["sqlmine_item"]) | join(", ") }}) as best_rank
        from members
    ) as held
    where sqlmine_rank > best_rank
),
judged as (
    select ranked.*, repeats.sqlmine_rank is not null as sqlmine_repeats
    from ranked
    left join repeats on repeats.sqlmine_rank = ranked.sqlmine_rank
),
shown as (
    select
        *,
        row_number() over (
            {{ "partition by " ~ by | join(", ") if by }}
            order by sqlmine_repeats asc, sqlmine_rank asc
        ) as sqlmine_turn
    from judged
    order by sqlmine_turn asc, sqlmine_rank asc
    limit {{ limit }}
)
select *, row_number() over (order by sqlmine_turn asc, sqlmine_rank asc) as sqlmine_place
from shown
order by sqlmine_place asc
