-- Each row stands for its items with any of its optional items added. All those itemsets have the row's count.
{% for level in levels %}
select
    key,
    grp,
    [{{ level.items | join(", ") }}] as items,
    {{ level.length }} as length,
    count,
    {% if level.implied %}
    case
        when implied.parent is null then cast([] as integer[])
        when is_implied then list_concat(inherited, list_filter(own, lambda member: member > {{ level.last }}))
        else list_concat(inherited, own)
    end as optional_items
from {{ level }} as itemset
left join {{ level.implied }} as implied on implied.parent = itemset.parent
    {% else %}
    cast([] as integer[]) as optional_items
from {{ level }}
    {% endif %}
{{ "union all" if not loop.last }}
{% endfor %}
