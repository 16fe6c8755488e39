-- Spans of roots with about equal work, last first.
select min(root), max(root)
from (
    select root, floor((sum(work) over (order by root asc) - work) * {{ batches }} / sum(work) over ()) as batch
    from (
        select root, cast(sum(item.count) as double) + 1 as work
        from {{ candidates }} as candidate
        join {{ items }} as item on item.id = candidate.root
        group by root
    ) as roots
) as placed
group by batch
order by batch desc
