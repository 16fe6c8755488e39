-- The frequent pairs, both ways round.
with frequent as (
    select pair.*
    from {{ pairs }} as pair
    join {{ items }} as item on item.id = pair.a
    where pair.count >= item.min_count
)

select a, b, count, [a, b] as items from frequent
union all
select b, a, count, [b, a] from frequent
