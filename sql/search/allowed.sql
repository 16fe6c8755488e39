{% from "items/ids.sql" import is_absent, present %}
-- Drop the itemsets whose last two items may not meet. All their other pairs passed at an earlier level.
select itemset.{{ columns | default(["*"]) | join(", itemset.") }}
from {{ level }} as itemset
join {{ items }} as one on one.id = itemset.{{ level.items[-2] }}
join {{ items }} as other on other.id = itemset.{{ level.last }}
{% if conflicts %}
anti join {{ conflicts }} as conflicting
    on conflicting.a = {{ present({"absent": max_absent}, "one.id") }} and conflicting.b = {{ present({"absent": max_absent}, "other.id") }}
{% endif %}
where one.family <> other.family{{ " and one.clan = other.clan" if has_clans }}
{% if max_absent %}
    and 0{% for item in level.items %} + cast({{ is_absent(item) }} as integer){% endfor %} <= {{ max_absent }}
{% endif %}
