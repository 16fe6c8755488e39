{% from "plain/macros.sql" import of %}
-- A row for each item of an itemset, with its position in the order of their names.
select
    itemset.length,
    itemset.count,
    {{ of("itemset", ids) }},
    known.grp,
    known.total,
    known.place,
{% for flag in flags %}
    known.is_{{ flag }},
{% endfor %}
{% if singles %}
    single.count as item_count,
{% endif %}
    row_number() over (partition by {{ of("itemset", ids) }} order by known.place) as position
from (
{% for id in ids %}
    select each_one.*, each_one.{{ id }} as id from {{ frequent }} as each_one
    {{ "union all" if not loop.last }}
{% endfor %}
) as itemset
join {{ items }} as known on known.id = itemset.id
{% if singles %}
join {{ singles }} as single on single.item_1 = itemset.id
{% endif %}
