{% from "macros.sql" import is_absent, present %}
{% from "counting/macros.sql" import frequent %}
-- Scan the baskets, and test each against the candidates that start with one of its items.
with lines as (
    select items, unnest({{ "list_append(items, -1 - grp)" if absent else "items" }}) as item
    from {{ baskets }}
),

counts as (
    select candidate.id, count(*) as count
    from lines as line
    join {{ itemsets }} as candidate
{% if absent %}
        on line.item = case when {{ is_absent("candidate.root") }} then -1 - candidate.grp else candidate.root end
{% else %}
        on line.item = candidate.root
{% endif %}
    where true
{% for position in range(1 if absent else 2, length + 1) %}
    {% set item = "candidate.items[" ~ position ~ "]" %}
        and list_contains(line.items, {{ present(item, absent) }}){{ " <> (" ~ is_absent(item) ~ ")" if absent }}
{% endfor %}
    group by candidate.id
)

{{ frequent(itemsets, "counts", floor) }}
