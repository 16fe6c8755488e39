{% from "commands/demo/chance.sql" import chance, pick %}
-- Gives (visitor_id, clicked_at, page). Clicks of one visit are minutes apart, and a visitor's visits days apart.
with site as (
    select [
        ['/home', '/search', '/product', '/basket', '/checkout', '/thank-you'],
        ['/home', '/offers', '/product', '/basket', '/voucher', '/checkout', '/thank-you'],
        ['/search', '/product', '/reviews'],
        ['/recipes', '/recipes/pasta', '/shopping-list', '/basket'],
        ['/home', '/recipes', '/recipes/curry', '/shopping-list'],
        ['/home', '/stores', '/opening-hours'],
        ['/login', '/orders', '/help', '/returns', '/contact']
    ] as routes
),

visits as (
    select
        visitor_id,
        visit,
        {{ pick("routes", "route", "visitor_id", "visit") }} as route,
        2 + floor(8 * {{ chance("patience", "visitor_id", "visit") }})::integer as patience,
        timestamp '2026-03-01 07:00:00'
            + to_days(7 * visit + floor(5 * {{ chance("visit day", "visitor_id", "visit") }})::integer)
            + to_seconds(floor(15 * 3600 * {{ chance("visit time", "visitor_id", "visit") }})::integer) as began_at
    from site, generate_series(1, 1200) as visitors (visitor_id), range(5) as numbers (visit)
    where visit <= visitor_id % 5
),

steps as (
    select *, unnest(route) as page, generate_subscripts(route, 1) as step
    from visits
)

select
    visitor_id::integer as visitor_id,
    began_at + to_seconds(90 * step + floor(80 * {{ chance("pause", "visitor_id", "visit", "step") }})::integer)
        as clicked_at,
    page
from steps
where step <= patience and (step = 1 or {{ chance("skip", "visitor_id", "visit", "step") }} > 0.1)
order by clicked_at, visitor_id
