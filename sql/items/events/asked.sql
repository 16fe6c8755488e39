{% from "items/macros.sql" import same_basket %}
-- The entities that hold one of the items that an option asks about.
select entity.*
from {{ entities }} as entity
semi join (
    select line.*
    from {{ lines }} as line
    join {{ codes }} as code on code.item = line.item{{ " and code.grp = line.grp" if lines.by }}
    where code.id in (select id from {{ items }} where {{ flag }})
) as line on {{ same_basket(lines, "line", "entity") }}
