{% from "items/macros.sql" import identity, same_basket %}
{% set cells = lines.identity + lines.control_cells %}
-- What decides a basket's stratum: the columns of --control-for, and its size with only three binary digits kept.
{# If a basket `lists_items`, and no ancestors, only those that have no id are left to count. #}
with sized as (
    select
        basket.basket,
        {{ "basket.weight" if lines.weighted else "1 as weight" }},
        {{ identity(lines, "basket") }},
{% for cell in lines.control_cells %}
        described.{{ cell }},
{% endfor %}
        {{ "coalesce(counted.items, 0)" if by_size else 0 }}{{ " + len(basket.items)" if lists_items }} as size
    from {{ baskets.table }} as basket
{% if lines.control_cells %}
    join (select distinct {{ cells | join(", ") }} from {{ lines }}) as described on {{ same_basket(lines, "described", "basket") }}
{% endif %}
{% if by_size %}
    left join (
        select {{ identity(lines, "line") }}, count(distinct line.item) as items
        from {{ lines }} as line
    {% if lists_items %}
        anti join {{ baskets.codes }} as code on code.item = line.item and code.id is not null{{ " and code.grp = line.grp" if lines.by }}
    {% endif %}
        group by {{ identity(lines, "line") }}
    ) as counted on {{ same_basket(lines, "counted", "basket") }}
{% endif %}
)

select basket, weight, {{ cells | join(", ") }}, (size >> dropped) << dropped as band
from (select *, cast(greatest(floor(ln(size + 0.5e0) / ln(2e0)) - 2, 0) as integer) as dropped from sized) as banded
