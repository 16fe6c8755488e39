{% from "plain/macros.sql" import of, same %}
-- {{ purpose }}
-- A basket holds an itemset if it holds the two that were joined to make it.
select one.basket, {{ "one.weight, " if weighted }}{{ of("one", level.items) }}, other.{{ level.last }} as item_{{ level.length + 1 }}
from {{ level }} as one
join {{ level }} as other on {{ same("other", "one", ["basket"] + level.items[:-1]) }} and one.{{ level.last }} < other.{{ level.last }}
{% if wanted %}
semi join {{ wanted }} as wanted on {{ same("wanted", "one", level.items) }} and wanted.item_{{ level.length + 1 }} = other.{{ level.last }}
{% endif %}
