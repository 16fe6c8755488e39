{# WITH queries that end in `judged`: the rows of a table, with sqlmine_rank, and with sqlmine_repeats, which says whether
   an earlier row of the group holds one of its items. Items with one label count as one.
   `lists` has, for each list of items, the column of its labels or None. `order` leaves no ties within a group.
   The items that are `named`, also by label or as column=*, may repeat. #}
{% macro judged(table, order, lists, groups, named=()) %}
{% set by = groups | map("quote") | list %}
ranked as materialized (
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
    where true
    {% for name in named %}
        {% set item = "cast(%s[sqlmine_at] as varchar)" % items | quote %}
        and not {{ "starts_with(%s, %s)" % (item, name[:-1] | literal) if name.endswith("=*") else "%s in (%s, %s)" % (name | literal, item, "coalesce(%s[sqlmine_at], '')" % labels | quote if labels else item) }}
    {% endfor %}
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
)
{%- endmacro %}
