{% from "search/macros.sql" import ratio, settled %}
-- How far a count is from the expected one: as a multiple, and in standard deviations.
select
    *,
    {{ settled(ratio("count", "expected_count")) }} as adjusted_lift,
    {{ settled(ratio("(count - expected_count)", "sqrt(expected_count)")) }} as z
from {{ patterns }}
