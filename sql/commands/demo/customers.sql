{% from "commands/demo/chance.sql" import chance, pick %}
-- Gives (customer_id, age, household_size, region, member, yearly_spend).
-- Age sways the household, the region and membership; large households and members spend more.
with people as (
    select customer_id, 18 + floor(64 * {{ chance("age", "customer_id") }} ** 1.25)::integer as age
    from generate_series(1, 2000) as ids (customer_id)
),

odds as (
    select
        *,
        case
            when age < 30 then [1, 1, 1, 1, 2, 2, 3]
            when age < 55 then [1, 2, 3, 3, 4, 4, 4, 5, 6]
            else [1, 1, 2, 2, 2, 2, 3]
        end as sizes,
        case
            when age < 26 then ['campus', 'campus', 'campus', 'campus', 'centre', 'suburbs']
            when age < 35 then ['campus', 'centre', 'centre', 'centre', 'suburbs', 'coast']
            when age < 60 then ['centre', 'suburbs', 'suburbs', 'suburbs', 'suburbs', 'coast']
            else ['centre', 'centre', 'suburbs', 'coast', 'coast', 'coast', 'coast']
        end as regions
    from people
),

households as (
    select
        customer_id::integer as customer_id,
        age,
        {{ pick("sizes", "household", "customer_id") }} as household_size,
        {{ pick("regions", "region", "customer_id") }} as region,
        {{ chance("member", "customer_id") }} < (age - 12) / 100 + 0.06 * household_size as member
    from odds
)

select
    *,
    ((50 + 55 * household_size + 100 * member::integer) * (0.7 + 0.6 * {{ chance("spend", "customer_id") }}))
        ::decimal(8, 2) as yearly_spend
from households
order by customer_id
