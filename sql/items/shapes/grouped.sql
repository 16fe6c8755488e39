-- The lines, each with the number of its group.
select numbered.grp, line.*
from {{ lines }} as line
join {{ groups }} as numbered
    on {% for column in lines.group_cells %}line.{{ column }} is not distinct from numbered.{{ column }}{{ " and " if not loop.last }}{% endfor %}
