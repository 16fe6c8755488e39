-- The number of distinct entities among the baskets that hold each itemset.
select given.set_id as key, coalesce(counted.entity_count, 0) as entity_count
from {{ sets }} as given
left join (
    select set_id, count(*) as entity_count
    from (
        select distinct holder.set_id, owner.{{ lines.entity_cells | join(", owner.") }}
        from {{ held }} as holder
        join {{ owners }} as owner on owner.basket = holder.basket
    ) as owned
    group by set_id
) as counted on counted.set_id = given.set_id
