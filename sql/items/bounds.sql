-- The end of the ids, the end of the anchors' ids, the lowest threshold of any item, the items' lines, and the number of nodes.
select
    coalesce(max(id) + {{ 2 if coding.absent else 1 }}, 0),
    {{ "coalesce(max(case when " ~ coding.anchor ~ " then id end) + " ~ (2 if coding.absent else 1) ~ ", -1)" if coding.anchor else 0 }},
    coalesce(min(sized.min_count), {{ coding.min_count }}),
    sum(node.lines),
    (select count(*) from {{ all_nodes }})
from {{ nodes }} as node
join {{ groups }} as sized on sized.grp = node.grp
