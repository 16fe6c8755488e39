-- Offer each item to a basket once, under its best offer, and keep the basket's first few{{ ", by their votes" if voted }}.
select *
from (
    select basket, set_id, cast(row_number() over (partition by basket order by {{ "votes desc, " if voted }}set_id asc) as integer) as rank
    from (
        select basket, min(set_id) as set_id{{ ", cast(sum(vote) as bigint) as votes" if voted }}
        from {{ fired }}
        group by basket, item_id
    ) as best
) as ranked
where rank <= {{ top }}
