{% from "items/macros.sql" import identity, same_basket %}
-- The lines of the baskets that hold one of the items asked about.
with asked as (
    select {{ identity(lines) }}
    from {{ lines }}
{% if members %}
    where item in (select item from {{ members }} where {{ condition }})
{% else %}
    where item in (select name from {{ nodes }} where {{ condition }})
{% endif %}
)

select line.*
from {{ lines }} as line
semi join asked on {{ same_basket(lines, "asked", "line") }}
