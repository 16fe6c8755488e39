{% from "plain/macros.sql" import of, same %}
-- The count of each subset of an itemset. Every basket holds the empty one.
select
    chosen.itemset,
    chosen.size,
    {{ of("chosen", states) }},
    case when chosen.size = 0 then chosen.total_baskets else part.count end as count
from {{ chosen }} as chosen
left join {{ itemsets }} as part on {{ same("part", "chosen", places) }}
