-- In each group, the rule whose count on the remaining baskets is furthest above chance, if any is above it.
with recounted as (
    select
        rule.*,
        whole.count as new_count,
        cast(whole.count as double) / nullif(left_side.count, 0) as new_confidence,
        whole.count * sized.total - left_side.count * right_side.count as excess
    from {{ rules }} as rule
    join {{ groups }} as sized on sized.grp = rule.grp
    join {{ counts }} as whole on whole.key = rule.key
    join {{ counts }} as left_side on left_side.key = rule.antecedent_key
    join {{ counts }} as right_side on right_side.key = xor(rule.key, rule.antecedent_key)
)

select {{ columns | join(", ") }}, {{ rank }} as rank, new_count, new_confidence
from (select *, row_number() over (partition by grp order by excess desc, position asc) as place from recounted where excess > 0) as ranked
where place = 1
