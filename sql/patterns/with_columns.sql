-- Add columns from a table that has at most one row for each.
select patterns.*{% for column in columns %}, added.{{ column }}{% endfor %}

from {{ patterns }} as patterns
left join {{ added }} as added
    on {% for column in on %}added.{{ column }} = patterns.{{ column }}{{ " and " if not loop.last }}{% endfor %}
