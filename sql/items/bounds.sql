-- The end of the ids, the end of the anchors' ids, the lowest threshold, the items' lines, and the numbers of nodes and baskets.
select
    coalesce(max(id) + {{ 2 if coding.absent else 1 }}, 0),
    {{ "coalesce(max(case when " ~ coding.anchor ~ " then id end) + " ~ (2 if coding.absent else 1) ~ ", -1)" if coding.anchor else 0 }},
    (select min(min_count) from {{ groups }}),
    sum(node.lines),
    (select count(*) from {{ all_nodes }}),
    (select sum(total) from {{ groups }})
from {{ nodes }} as node
