{% from "counting/sequences/macros.sql" import soonest %}
-- The ends that a candidate may grow from, each with the `link` on which it meets the ends of the candidate's tail.
{# A `block` of positions is part of that meeting, so that a long entity is not compared with all of itself. #}
select found.*{{ ", wanted.link" if links }}{{ ", wanted.candidate" if by_candidate }}
{%- if block %}, {{ spell.series("%s // %d" % (soonest(clock, "found"), block), "found.until // %d" % block) }} as block{% endif %}

from {{ ends }} as found
{% if links %}
join {{ links }} as wanted on wanted.pattern = found.pattern
{% endif %}
{% if is_later %}
where {{ soonest(clock, "found") ~ " <= found.until" if clock.is_bounded else "found.previous = 0" }}
{% endif %}
