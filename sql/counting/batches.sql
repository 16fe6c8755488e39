-- Spans of roots with about equal work, last first.
select min(root), max(root)
from (
    select root, floor((sum(work) over (order by root asc) - work) * {{ batches }} / sum(work) over ()) as batch
    from (
        select item_1 as root, cast(sum(item.count) as double) + 1 as work
        from {{ level }} as candidate
        join {{ items }} as item on item.id = candidate.item_1
        group by item_1
    ) as roots
) as placed
group by batch
order by batch desc
