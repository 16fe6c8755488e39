-- The same rows in {{ lanes }} parts, which threads can take side by side.
{% for lane in range(lanes) %}
select * from {{ relation }} where {{ key }} % {{ 2 * lanes }} between {{ 2 * lane }} and {{ 2 * lane + 1 }}
{{ "union all" if not loop.last }}
{% endfor %}
