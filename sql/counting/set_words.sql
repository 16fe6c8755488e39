{% from "counting/macros.sql" import space %}
-- The bitmaps of the given sets that end at this level, a word to a row.
with chunks as (
    select given.set_id, {{ space(layout, "itemset.item_1") }} as space, bitmap.*
    from {{ sets }} as given
    join {{ level }} as itemset on [{{ level.items | join(", ") }}] = given.items
    join {{ bitmaps }} as bitmap on bitmap.id = itemset.id
)

{% for word in range(layout.words) %}
select set_id, space, (chunk * {{ layout.words }} + {{ word }}) * 63 as first_slot, w{{ word }} as bits from chunks where w{{ word }} <> 0{{ " union all" if not loop.last }}
{% endfor %}
