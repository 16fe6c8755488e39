{% from "plain/macros.sql" import same %}
-- Each basket with the id of each of its items, once.
select distinct numbered.basket, {{ "numbered.weight, " if lines.weighted }}known.id as item_1
from {{ lines }} as line
join {{ items }} as known on {{ same("known", "line", ["grp"] * (lines.by | length > 0) + ["item", "item_text"]) }}
join {{ baskets }} as numbered on {{ same("numbered", "line", lines.identity) }}
