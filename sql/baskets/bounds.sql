-- The end of the ids, the end of the anchors' ids, and the lowest threshold of any item.
select
    coalesce(max(id) + {{ 2 if absent else 1 }}, 0),
    {{ "coalesce(max(case when " ~ coding.anchor ~ " then id end) + " ~ (2 if absent else 1) ~ ", -1)" if coding.anchor else 0 }},
    (select coalesce(min(min_count), {{ coding.min_count }}) from {{ items }})
from {{ nodes }}
