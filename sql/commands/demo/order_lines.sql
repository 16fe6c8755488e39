{% from "commands/demo/chance.sql" import chance, pick %}
-- Takes products and customers. Gives (order_id, ordered_at, store, customer_id, sku, product, quantity, price).
-- An order is a few shopping missions, and a few things picked up on the way.

-- A mission's share of orders triples in its store and in its months. Each product has its own chance of being bought.
with missions (mission, share, store, months, chances) as (
    values
    ('staples', 0.36, null, [], map {'whole milk': 0.8, 'sliced bread': 0.5, 'bananas': 0.4, 'eggs': 0.3,
        'butter': 0.2, 'apples': 0.2}),
    ('hot drinks', 0.27, null, [], map {'coffee': 0.95, 'whole milk': 0.4, 'biscuits': 0.3, 'sugar': 0.12}),
    ('breakfast', 0.09, null, [], map {'cereal': 0.7, 'whole milk': 0.7, 'yoghurt': 0.45, 'blueberries': 0.35,
        'orange juice': 0.35}),
    ('pasta night', 0.07, 'Old Town', [], map {'pasta': 0.92, 'tomato sauce': 0.65, 'parmesan': 0.6, 'basil': 0.35,
        'minced beef': 0.3, 'garlic': 0.3, 'red wine': 0.2}),
    ('match night', 0.05, 'University', [6], map {'tortilla chips': 0.88, 'salsa': 0.75, 'beer': 0.5,
        'avocados': 0.3, 'limes': 0.2}),
    ('curry', 0.06, null, [], map {'curry paste': 0.85, 'rice': 0.7, 'coconut milk': 0.6, 'chicken': 0.55,
        'naan': 0.4, 'coriander': 0.3}),
    ('fry-up', 0.05, null, [], map {'bacon': 0.85, 'eggs': 0.75, 'sausages': 0.5, 'baked beans': 0.5,
        'mushrooms': 0.3}),
    ('salad', 0.045, null, [5, 6, 7, 8], map {'tomatoes': 0.8, 'cucumber': 0.75, 'lettuce': 0.55, 'feta': 0.5,
        'olives': 0.35}),
    ('barbecue', 0.02, null, [6, 7, 8], map {'burgers': 0.88, 'burger buns': 0.85, 'ketchup': 0.4, 'charcoal': 0.4,
        'beer': 0.4}),
    ('berries', 0.02, null, [5, 6, 7], map {'strawberries': 0.9, 'cream': 0.6, 'ice cream': 0.35}),
    ('baking', 0.03, null, [11, 12], map {'flour': 0.88, 'sugar': 0.7, 'butter': 0.65, 'eggs': 0.6,
        'baking powder': 0.4}),
    ('stew', 0.03, null, [1, 2, 11, 12], map {'carrots': 0.8, 'potatoes': 0.75, 'onions': 0.7, 'peas': 0.25}),
    ('cheese board', 0.02, 'Old Town', [12], map {'brie': 0.8, 'crackers': 0.7, 'grapes': 0.5, 'red wine': 0.55}),
    ('Christmas', 0.0, null, [12], map {'mince pies': 0.9, 'cream': 0.5, 'cinnamon': 0.35, 'oranges': 0.35}),
    ('fish supper', 0.025, 'Harbour', [], map {'salmon': 0.75, 'lemons': 0.7, 'white wine': 0.5, 'prawns': 0.35,
        'mussels': 0.2}),
    ('lunch', 0.06, 'Station', [], map {'sandwich': 0.9, 'crisps': 0.65, 'cola': 0.5, 'chocolate': 0.2}),
    ('exams', 0.015, 'University', [1, 5], map {'energy drink': 0.85, 'noodles': 0.65, 'pizza': 0.55}),
    ('stir fry', 0.025, null, [], map {'noodles': 0.8, 'soy sauce': 0.6, 'ginger': 0.55, 'tofu': 0.45,
        'peppers': 0.5}),
    ('baby', 0.03, null, [], map {'nappies': 0.88, 'baby wipes': 0.8}),
    ('gin and tonic', 0.012, 'Harbour', [], map {'gin': 0.75, 'tonic water': 0.9, 'limes': 0.55}),
    ('sushi', 0.003, null, [], map {'sushi rice': 0.9, 'nori': 0.85, 'wasabi': 0.55, 'salmon': 0.6, 'soy sauce': 0.4}),
    ('paella', 0.001, 'Harbour', [], map {'saffron': 0.9, 'rice': 0.8, 'prawns': 0.75, 'mussels': 0.6})
),

trips as (
    select
        *,
        customer_id * 100 + unnest(range(round(yearly_spend / 23.4)::integer)) as trip,
        case region when 'campus' then 'University' when 'centre' then 'Old Town' when 'coast' then 'Harbour'
            else 'Station' end as nearest_store,
        ['Harbour', 'Old Town', 'Station', 'University'] as stores,
        {{ chance("oat milk", "customer_id") }} < if(age < 35, 0.6, 0.22) as likes_oat_milk,
        {{ chance("tea", "customer_id") }} < age / 110 as likes_tea
    from customers
),

orders as materialized (
    select
        *,
        timestamp '2026-01-01 08:00:00'
            + to_days(floor(365 * {{ chance("day", "trip") }})::integer)
            + to_minutes(floor(13 * 60 * {{ chance("minute", "trip") }})::integer) as ordered_at,
        if({{ chance("near", "trip") }} < 0.65, nearest_store, {{ pick("stores", "store", "trip") }}) as store
    from trips
),

errands as materialized (
    select trip, unnest(map_keys(chances)) as product, unnest(map_values(chances)) as likelihood, mission
    from orders, missions
    where {{ chance("mission", "trip", "mission") }} < case
        when mission = 'Christmas' then if(month(ordered_at) in months, 0.25, 0)
        when mission = 'baby' then if(household_size >= 3 and age < 45, 3 * share, 0)
        else share * if(orders.store = missions.store, 3, 1) * if(month(ordered_at) in months, 3, 1)
    end
),

-- What no mission needs is picked up more often; specialities and seasonal goods never are.
aisle as (
    select list(product order by sku) as impulses
    from products, range(if(product in (select unnest(map_keys(chances)) from missions), 1, 3))
    where category not in ('specialities', 'baby', 'coffee making')
        and product not in ('mince pies', 'charcoal', 'sushi rice', 'oat milk', 'tea')
),

-- A sequence: some customers buy a coffee machine, once, and most of them buy pods in their next order.
machines as (
    select trip, next_trip
    from (
        select *, lead(trip) over in_turn as next_trip, lead(ordered_at) over in_turn - ordered_at as wait
        from orders
        window in_turn as (partition by customer_id order by ordered_at, trip)
    )
    where wait between interval 1 day and interval 13 days and {{ chance("machine", "customer_id") }} < 0.25
    qualify row_number() over (partition by customer_id order by {{ chance("machine day", "trip") }}, trip) = 1
),

wanted as (
    select trip, product from errands where {{ chance("buy", "trip", "mission", "product") }} < likelihood
    union all
    select trip, {{ pick("impulses", "impulse", "trip", "nth") }}
    from orders, aisle, range(3) as picks (nth)
    where nth <= trip % 3
    union all
    select trip, 'coffee machine' from machines
    union all
    select next_trip, 'coffee pods' from machines where {{ chance("first pods", "trip") }} < 0.75
    union all
    select trip, 'coffee pods' from orders where {{ chance("pods", "trip") }} < 0.01
),

-- Substitutes: a customer keeps to one of each pair, and once in a while takes the other for a guest.
bought as (
    select distinct
        trip,
        case
            when product = 'whole milk' and likes_oat_milk != (for_guest = 1) then 'oat milk'
            when product = 'coffee' and likes_tea != (for_guest = 1) then 'tea'
            else product
        end as product
    from wanted
    join orders using (trip)
    join range(2) as guests (for_guest) on for_guest <= (trip % 53 = 0)::integer
)

select
    (100000 + dense_rank() over (order by ordered_at, trip))::integer as order_id,
    ordered_at,
    store,
    customer_id,
    sku,
    product,
    1 + floor((1 + household_size / 2) * {{ chance("quantity", "trip", "sku") }} ** 4)::integer as quantity,
    price
from bought
join orders using (trip)
join products using (product)
order by order_id, sku
