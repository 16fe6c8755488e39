{% from "plain/macros.sql" import basket_count, is_frequent, of %}
{% set count = basket_count(lines, "held") %}
-- Count: the itemsets of length {{ level.length }} that enough baskets hold are frequent.
select {{ of("held", level.items) }}, {{ count }} as count
from {{ level }} as held
{% if threshold.min_support and lines.by %}
join {{ items }} as known on known.id = held.item_1
{% endif %}
group by {{ of("held", level.items) }}
having {{ is_frequent(count, "max(known.total)" if lines.by else "(select sized.total from %s as sized)" % groups, threshold) }}
