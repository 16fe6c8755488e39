{% from "patterns/controls/macros.sql" import expected_count %}
-- The count that each two items would have if, in each stratum, they were independent.
select one.set_id as item_1, other.set_id as item_2, {{ expected_count(bits) }} as expected_count
from {{ counts }} as one
join {{ counts }} as other on other.stratum = one.stratum and one.set_id < other.set_id
{% if ids.anchor_limit %}
where one.set_id < {{ ids.anchor_limit }}
{% endif %}
group by one.set_id, other.set_id
