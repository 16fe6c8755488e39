{% from "macros.sql" import item_key %}
-- The candidates of level {{ length }}. Join: two itemsets that agree on all but their last items give one candidate.
-- Prune: each of its other subsets must be frequent too.
with joined as (
    select
        one.id as parent,
        one.root,
        other.item,
        xor(one.key, {{ item_key("other.item", seed) }}) as key,
        one.items as prefix,
        one.grp,
        one.min_count
    from {{ level }} as one
    join {{ level }} as other on other.parent = one.parent and one.item < other.item
{% if anchor_limit %}
    where one.item < {{ anchor_limit }}
{% endif %}
)

select
    row_number() over () as id, parent, root, item, key,
    [root, {% for position in range(2, length) %}prefix[{{ position }}], {% endfor %}item] as items,
    grp, min_count
from joined
{% for position in positions %}
semi join {{ known }} as subset_{{ position }}
    on subset_{{ position }}.key = xor(joined.key, {{ item_key("joined.prefix[" ~ position ~ "]", seed) }})
    {% if verify %}
    and list_has_all(list_append(joined.prefix, joined.item), subset_{{ position }}.items)
    {% endif %}
{% endfor %}
