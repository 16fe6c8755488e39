{% from "items/ids.sql" import item_key %}
{% from "search/macros.sql" import reaches %}
-- Make rules: move one more item to the {{ side }}. Items move in the item order, so each rule is made once.
with moves as (
{% if shorter %}
    select rule.key, rule.antecedent, rule.count, rule.last_moved, unnest(rest.items) as item
    from {{ shorter }} as rule
    join {{ known }} as rest on rest.key = {{ "rule.antecedent" if side == "consequent" else "xor(rule.key, rule.antecedent)" }}
    where rest.length > 1
{% else %}
    select key, {{ "key" if side == "consequent" else "xor(key, key)" }} as antecedent, count, unnest(items) as item
    from {{ itemsets }}
    where length > 1
{% endif %}
)

select move.key, antecedent.key as antecedent, move.count, antecedent.count as antecedent_count, move.item as last_moved
from moves as move
join {{ known }} as antecedent on antecedent.key = xor(move.antecedent, {{ item_key(ids, "move.item") }})
where {{ "move.item > move.last_moved" if shorter else "true" }}
{% if movable %}
    and move.item in (select id from {{ movable }} where {{ side }})
{% endif %}
{% if confidence %}
    and {{ reaches("move.count", "antecedent.count", confidence) }}
{% endif %}
