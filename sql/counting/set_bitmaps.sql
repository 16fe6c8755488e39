{% from "counting/macros.sql" import space %}
-- The bitmaps of the given sets that end at this level.
select given.set_id, {{ space(layout, "itemset.item_1") }} as space, bitmap.chunk, bitmap.bits
from {{ sets }} as given
join {{ level }} as itemset on [{{ level.items | join(", ") }}] = given.items
join {{ bitmaps }} as bitmap on bitmap.id = itemset.id
where {{ spell.bits_set("bitmap.bits") }} > 0
