{% from "plain/macros.sql" import same %}
-- Each basket with the id of each of its items, once. Unlike DISTINCT, a window leaves the items of a basket together.
select coded.basket, {{ "coded.weight, " if lines.weighted }}coded.item_1
from (
    select
        numbered.basket,
{% if lines.weighted %}
        numbered.weight,
{% endif %}
        known.id as item_1,
        lag(known.id, 1, 0) over (partition by numbered.basket order by known.id) as item_before
    from {{ lines }} as line
    join {{ items }} as known on {{ same("known", "line", ["grp"] * (lines.by | length > 0) + ["item", "item_text"]) }}
    join {{ baskets }} as numbered on {{ same("numbered", "line", lines.identity) }}
) as coded
where coded.item_before < coded.item_1
