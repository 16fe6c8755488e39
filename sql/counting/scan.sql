{% from "items/ids.sql" import basket_count, is_absent, present %}
{% from "counting/macros.sql" import frequent %}
-- Count: scan the baskets, and test each against the candidates that start with one of its items.
with lines as (
    select items, {{ "weight, " if baskets.weighted }}unnest({{ "list_append(items, -1 - grp)" if baskets.ids.absent else "items" }}) as item
    from {{ baskets.table }}
),

counts as (
    select candidate.id, {{ basket_count(baskets) }} as count
    from lines as line
    join {{ level }} as candidate
{% if baskets.ids.absent %}
        on line.item = case when {{ is_absent("candidate.item_1") }} then -1 - candidate.grp else candidate.item_1 end
{% else %}
        on line.item = candidate.item_1
{% endif %}
    where true
{% for item in level.items if baskets.ids.absent or item != "item_1" %}
        and list_contains(line.items, {{ present(baskets.ids, item) }}){{ " <> " ~ is_absent(item) if baskets.ids.absent }}
{% endfor %}
    group by candidate.id
)

{{ frequent(level, "counts", floor) }}
