-- The itemsets that were asked for, unless a proper subset moves the same way by at least the same ratio.
with beaten as (
    select whole.key
    from {{ itemsets }} as whole
    join {{ groups }} as sized on sized.grp = whole.grp and sized.target_baskets > 0 and sized.baseline_baskets > 0
    join {{ subsets }} as shorter on shorter.key = whole.key and shorter.subset <> shorter.key
    join {{ itemsets }} as part on part.key = shorter.subset
    where sign(part.count * whole.baseline_count - whole.count * part.baseline_count) in (
        0, sign(whole.count * sized.baseline_baskets - whole.baseline_count * sized.target_baskets)
    )
)

select itemset.*
from {{ itemsets }} as itemset
anti join beaten on beaten.key = itemset.key
where itemset.key in (select key from {{ asked }})
