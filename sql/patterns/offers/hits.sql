{% from "items/macros.sql" import identity, same_basket %}
{% macro baskets(condition) %}cast(sum(case when {{ condition }} then weight else 0 end) as bigint){% endmacro %}
-- Of the baskets with a hidden item, those that got an offer, and those that were offered that item.
with tried as (
    select
        {{ "basket.grp" if lines.by else "0 as grp" }},
        max(basket.weight) as weight,
        count(offer.name) as offers,
        count(case when offer.name = basket.name then 1 end) as hits
    from (select *, {{ name }} as name from {{ hidden }}) as basket
    left join {{ offers }} as offer on {{ same_basket(lines, "offer", "basket") }}
    group by {{ identity(lines, "basket") }}
)

select *, cast(hits as double) / baskets as hit_rate
from (
    select grp, cast({{ method | literal }} as varchar) as method, {{ baskets("true") }} as baskets, {{ baskets("offers > 0") }} as offered, {{ baskets("hits > 0") }} as hits
    from tried
    group by grp
) as counted
