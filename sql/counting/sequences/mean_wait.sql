{% from "counting/sequences/macros.sql" import soonest %}
-- For how many positions an end is the best one to go on from, on average.
select avg(found.until - {{ soonest(clock, "found") }} + 1)
from {{ ends }} as found
where {{ soonest(clock, "found") }} <= found.until
