{% from "items/macros.sql" import has_basket, identity %}
-- Number the entities, and count their lines.
select cast({{ spell.row_position() }} as integer) as entity, *
from (
    select {{ identity(lines) }}{{ ", 0 as grp" if not lines.by }}, count(*) as lines
    from {{ lines }}
    where {{ has_basket(lines) }}
    group by {{ identity(lines) }}
) as found
