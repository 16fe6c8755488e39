{% from "counting/sequences/macros.sql" import end_columns, soonest %}
{% from "counting/sequences/meeting.sql" import meeting %}
-- A candidate ends where its tail ends, if its head ended {{ "soon enough before" if is_later else "there too" }}.
with heads as materialized (select * from {{ heads }}),

tails as materialized (select * from {{ tails }})

select
    {{ end_columns(clock, "one", "other") }},
    {{ "candidate.id" if candidates else "one.candidate" }} as pattern
{% if is_later and not clock.is_bounded %}
    , case when other.previous < {{ soonest(clock, "one") }} then 0 else other.previous end as previous
{% endif %}
{{ meeting("heads", "tails", clock, is_later, block, true) }}
{% if candidates %}
{# One key from both tables makes this join the last. #}
join {{ candidates }} as candidate on candidate.key = cast(one.pattern as bigint) * {{ codes }} + other.code
{% endif %}
