{% from "items/ids.sql" import is_absent, present %}
{% from "counting/macros.sql" import frequent %}
-- Count: scan the baskets, and test each against the candidates that start with one of its items.
with lines as (
    select items, unnest({{ "list_append(items, -1 - grp)" if ids.absent else "items" }}) as item
    from {{ baskets }}
),

counts as (
    select candidate.id, count(*) as count
    from lines as line
    join {{ level }} as candidate
{% if ids.absent %}
        on line.item = case when {{ is_absent("candidate.item_1") }} then -1 - candidate.grp else candidate.item_1 end
{% else %}
        on line.item = candidate.item_1
{% endif %}
    where true
{% for item in level.items if ids.absent or item != "item_1" %}
        and list_contains(line.items, {{ present(ids, item) }}){{ " <> " ~ is_absent(item) if ids.absent }}
{% endfor %}
    group by candidate.id
)

{{ frequent(level, "counts", floor) }}
