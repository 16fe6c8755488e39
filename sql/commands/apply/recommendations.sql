-- Offer each item to a basket once, under its best offer, and keep the basket's first few.
with best as (
    select holder.basket, min(holder.set_id) as set_id
    from {{ held }} as holder
    join {{ offers }} as offer on offer.set_id = holder.set_id
    group by holder.basket, offer.item_id
),

ranked as (
    select basket, set_id, cast(row_number() over (partition by basket order by set_id asc) as integer) as rank
    from best
)

select basket.grp, {% for cell in lines.basket_cells %}basket.{{ cell }}, {% endfor %}{% for column in shown %}{{ "ranked" if column == "rank" else "offer" }}.{{ column }}{{ ", " if not loop.last }}{% endfor %}

from ranked
join {{ offers }} as offer on offer.set_id = ranked.set_id
join {{ baskets }} as basket on basket.basket = ranked.basket
where ranked.rank <= {{ top }}
