{% set cells = (["grp"] * (lines.by | length > 0) + lines.control_cells + ["band"]) | join(", ") %}
-- Number the strata. A basket of one item holds no rule, so it is in none.
select cast(row_number() over (order by {{ cells }}) - 1 as integer) as stratum, {{ cells }}
from (select distinct {{ cells }} from {{ traits }} where band <> 1) as found
