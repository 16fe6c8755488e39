-- Vertical data: in each of its items' bitmaps, a basket sets the bit of its own number.
with numbered as (
{% if renumber %}
    -- Baskets that are alike become neighbours, so that more chunks of a bitmap are empty.
    select row_number() over (order by grp, len(items), signature) - 1 as basket, items
    from {{ baskets.table }}
    where len(items) >= {{ shortest }}
{% else %}
    select basket, items from {{ baskets.table }}
{% endif %}
)

select cast(item as bigint) as address, basket as slot
from (select basket, unnest(items) as item from numbered) as line
{% if wanted %}
where item in (select item from {{ wanted }} where space = -1)
    {% if baskets.ids.absent %}
union all
select -1 - grp, basket from {{ baskets.table }}
    {% endif %}
{% endif %}
