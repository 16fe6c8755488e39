{% from "macros.sql" import basket_columns, same_basket %}
-- The lines of the baskets that hold one of the items asked about.
with asked as (
    select {{ basket_columns(keys, by) }}
    from {{ lines }}
{% if members %}
    where item in (select item from {{ members }} where {{ condition }})
{% else %}
    where item in (select name from {{ nodes }} where {{ condition }})
{% endif %}
)

select line.*
from {{ lines }} as line
semi join asked on {{ same_basket(keys, by, "asked", "line") }}
