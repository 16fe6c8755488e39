{% from "items/macros.sql" import has_basket, identity %}
{% set cells = lines.identity + lines.control_cells %}
-- What decides a basket's stratum: the columns of --control-for, and its size with only three binary digits kept.
select {{ cells | join(", ") }}, {{ "(size >> dropped) << dropped" if by_size else 0 }} as band
from (
    select *{{ ", cast(greatest(floor(ln(size + 0.5e0) / ln(2e0)) - 2, 0) as integer) as dropped" if by_size }}
    from (
        select {{ cells | join(", ") }}{{ ", count(distinct item) as size" if by_size }}
        from {{ lines }}
        where {{ has_basket(lines) }}
        group by {{ cells | join(", ") }}
    ) as sized
) as banded
