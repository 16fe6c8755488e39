-- In each group, the count of the item with a given rank, or of the last. Where as many again tie with it, one more.
with ranked as (
    select grp, name, count, row_number() over (partition by grp order by count desc) as place
    from {{ items }}
    where {{ coding.allowed or "true" }}
),

bounds as (
    select
        grp,
        min(case when place <= {{ rank }} then count end) as last,
        max(case when place > {{ 2 * rank }} then count end) as far_below,
        max(count) as highest,
        max(case when {{ coding.anchor or "true" }} then count end) as asked
    from ranked
    group by grp
)

select grp, least(case when far_below = last and highest > last then last + 1 else last end, coalesce(asked, highest))
from bounds
