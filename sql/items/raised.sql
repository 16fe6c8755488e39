{% from "items/ids.sql" import present_count %}
-- The items that are frequent at a higher count.
select {% for column in columns %}{{ "cast(" ~ min_count ~ " as bigint) as " if column == "min_count" }}{{ column }}{{ ", " if not loop.last }}{% endfor %}

from {{ items }} as item
where {{ present_count(ids, "item") }} >= {{ min_count }}
