{% from "counting/sequences/macros.sql" import soonest %}
{% from "counting/sequences/meeting.sql" import meeting %}
-- Each two items of an entity, {{ "one after the other" if is_later else "in one event" }}, with a cell to count them in.
{# The modulos tell DuckDB the bounds of a cell, so that it counts in an array. #}
select one.pattern as a, other.pattern as b, cast((cast(one.pattern as bigint) * {{ items }} + other.pattern) % {{ cells }} as integer) as cell
{{ meeting(heads, ends, clock, is_later, block, false) }}
{% if not is_later %}
where one.pattern < other.pattern
{% elif not clock.is_bounded %}
where other.previous < {{ soonest(clock, "one") }}
{% endif %}
