-- Each root of some itemsets with each of its partners, and the number of those itemsets that hold both.
select root, item, count(*) as itemsets
{% if level %}
from ({% for item in level.items[1:] %}select item_1 as root, {{ item }} as item from {{ level }}{{ " union all " if not loop.last }}{% endfor %}) as members
{% else %}
from (select items[1] as root, unnest(case when len(items) > 1 then items[2:len(items)] else items end) as item from {{ sets }}) as members
{% endif %}
group by root, item
