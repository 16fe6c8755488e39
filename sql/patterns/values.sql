-- Over the baskets that hold a pattern: the value of its own items' lines, each once, and of all lines.
with coded as (
    select amount.basket, amount.item, code.id, amount.value
    from {{ amounts }} as amount
    join {{ codes }} as code on code.item = amount.item and code.grp = amount.grp
),

members as (
    select holder.set_id, holder.basket, unnest(given.items) as id
    from {{ held }} as holder
    join {{ sets }} as given on given.set_id = holder.set_id
),

own as (
    select set_id, sum(value) as value
    from (
        select {{ "distinct " if shared_lines }}member.set_id, member.basket, coded.item, coded.value
        from members as member
        join coded on coded.basket = member.basket and coded.id = member.id
    ) as lines
    group by set_id
),

whole as (
    select holder.set_id, sum(total.value) as value
    from {{ held }} as holder
    join (select basket, sum(value) as value from {{ amounts }} group by basket) as total on total.basket = holder.basket
    group by holder.set_id
)

select
    whole.set_id as key,
{% for name, sum in [("value", "own.value"), ("basket_value", "whole.value")] %}
    {{ "cast(coalesce(" ~ sum ~ ", 0) as " ~ type ~ ")" if type else "coalesce(" ~ sum ~ ", 0)" }} as {{ name }}{{ "," if not loop.last }}
{% endfor %}
from whole
left join own on own.set_id = whole.set_id
