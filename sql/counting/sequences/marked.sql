{% from "counting/sequences/macros.sql" import end_columns, soonest %}
{% set siblings = "(partition by entity, pattern order by position asc)" %}
{% if clock.is_bounded %}
-- Each end once, with the last position for which it is the best end to go on from. That is the latest end before it.
select {{ end_columns(clock, "found", "found") }}, pattern, {{ "is_tied, " if of_items }}
    least(latest{{ ", reach" if clock.max_span is not none }}, coalesce(next_soonest - 1, latest)) as until,
    next_position is null as is_last
from (
    select *, lead(position) over {{ siblings }} as next_position, lead({{ soonest(clock, "found") }}) over {{ siblings }} as next_soonest
    from {{ ends }} as found
) as found
where next_position is null or next_position > position
{% else %}
-- Each end once, with the position of the one before it, or 0. The first is the best end to go on from.
select {{ end_columns(clock, "found", "found") }}, pattern, {{ "is_tied, " if of_items }}previous
from (select *, lag(position, 1, 0) over {{ siblings }} as previous from {{ ends }}) as found
where previous < position
{% endif %}
