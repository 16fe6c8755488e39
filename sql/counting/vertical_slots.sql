-- Vertical data: in each of its items' bitmaps, a basket sets the bit of its own number.
select -1 as space, item, basket, basket as slot
from (select basket, unnest(items) as item from {{ baskets }}) as line
{% if wanted %}
semi join {{ wanted }} as wanted on wanted.item = line.item and wanted.space = -1
    {% if absent %}
union all
select -1, -1 - grp, basket, basket from {{ baskets }}
    {% endif %}
{% endif %}
