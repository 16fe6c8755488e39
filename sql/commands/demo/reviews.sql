{% from "commands/demo/chance.sql" import chance, pick %}
-- Gives (review_id, review): a remark on one topic, at times a second, and a verdict that fits the mood.
with moods (happy, remarks, verdicts) as (
    values
    (
        true,
        ['Friendly staff.', 'The staff were friendly and helpful.', 'Fresh bread every morning.',
         'Lovely fresh fruit.', 'Great coffee at a fair price.', 'Delivery was quick.', 'Quick and easy checkout.',
         'Good choice of cheese and wine.', 'Clean, bright aisles.'],
        ['Highly recommended!', 'Will come back.', 'My favourite shop.', 'Five stars.']
    ),
    (
        false,
        ['Long queue at the checkout.', 'One till open, and a long queue.', 'Delivery was late.',
         'Late delivery, and the ice cream had melted.', 'Oat milk was out of stock again.', 'The bread was stale.',
         'Parking is too expensive.', 'Half my list was out of stock.'],
        ['Very disappointing.', 'I asked for a refund.', 'Never again!', 'One star.']
    )
),

drafts as (
    select
        review_id,
        {{ pick("remarks", "remark", "review_id") }} as remark,
        if(review_id % 3 = 0, {{ pick("remarks", "aside", "review_id") }}, null) as aside,
        {{ pick("verdicts", "verdict", "review_id") }} as verdict
    from generate_series(1, 1500) as ids (review_id)
    join moods on happy = ({{ chance("mood", "review_id") }} < 0.62)
)

select review_id::integer as review_id, concat_ws(' ', remark, nullif(aside, remark), verdict) as review
from drafts
order by review_id
