{% from "counting/sequences/macros.sql" import soonest %}
{# The join of the ends `one` and `other`: the other is in a later step, or in the same. #}
{% macro meeting(heads, tails, clock, is_later, block, linked) -%}
from {{ heads }} as one
join {{ tails }} as other on other.entity = one.entity{{ " and other.link = one.link" if linked }}
{% if is_later %}
    {{ "and other.position // %d = one.block" % block if block }}
    and other.position >= {{ soonest(clock, "one") }}{{ " and other.position <= one.until" if clock.is_bounded }}
{% else %}
    and other.position = one.position
{% endif %}
{%- endmacro %}
