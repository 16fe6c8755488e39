{% from "counting/sequences/macros.sql" import end_columns, neighbour %}
-- Each end once, with what says when it is the best one to go on from.
{% if clock.is_bounded %}
-- That is the latest end before the next step, so it is the best `until` some position.
select {{ end_columns(clock, "found", "found") }}, pattern, {{ "is_tied, " if of_items }}
    least(latest{{ ", reach" if clock.max_span is not none }}, coalesce({{ "next_soonest - 1" if clock.min_gap else "next_position" }}, latest)) as until,
    next_position is null as is_last
from (
    select *, {{ neighbour("lead", "position") }} as next_position{{ ", %s as next_soonest" % neighbour("lead", "soonest") if clock.min_gap }}
    from {{ ends }}
) as found
where next_position is null or next_position > position
{% else %}
-- That is the first end, whose `previous` position is 0.
select {{ end_columns(clock, "found", "found") }}, pattern, {{ "is_tied, " if of_items }}previous
from (select *, coalesce({{ neighbour("lag", "position") }}, 0) as previous from {{ ends }}) as found
where previous < position
{% endif %}
