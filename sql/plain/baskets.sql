{% from "plain/macros.sql" import has_basket, of %}
{% set is_wrong = "count(line.weight) < count(*) or min(line.weight) < max(line.weight) or min(line.weight) < 0 or min(line.weight) > %d or min(line.weight) <> floor(min(line.weight))" %}
-- Baskets: number each one. A basket with no item counts too{{ ", but not one of weight 0" if lines.weighted }}.
select
    row_number() over (order by {{ of("line", lines.identity) }}) as basket,
{% if lines.weighted %}
    cast(min(line.weight) as bigint) as weight,
{% endif %}
    {{ of("line", lines.identity + lines.group_cells) }}
from {{ lines }} as line
where {{ has_basket(lines) }}
group by {{ of("line", lines.identity + lines.group_cells) }}
{% if lines.weighted %}
having coalesce(min(line.weight), 0) + {{ spell.refuse(is_wrong % most, ("--weight must be a whole number from 0 to %d, and the same on each line of a basket" % most) | literal) }} > 0
{% endif %}
