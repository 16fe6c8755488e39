-- One line for each item of a row's list. A row with no item keeps one line, so that its basket counts.
select
    {{ (by + keys) | join(", ") }},
    {{ "nullif(cast(item as varchar) collate \"C\", '') as item" if text else "item" }}
from (
    select {{ (by + keys) | join(", ") }}, unnest(case when len(items) > 0 then items else list_append(items, null) end) as item
    from {{ rows }}
) as lines
