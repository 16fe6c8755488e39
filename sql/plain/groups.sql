{% from "plain/macros.sql" import basket_count, of %}
{% set total = basket_count(lines, "basket") %}
-- The number of baskets{{ " in each group" if lines.by }}. Up to the limit, no product of two counts can overflow.
select
    {{ of("basket", ["grp"] + lines.group_cells) if lines.by else "0 as grp" }},
    {{ total }} + {{ spell.refuse("%s > %d" % (total, most), ("sqlmine counts at most %d baskets" % most) | literal) }} as total
from {{ baskets }} as basket
{% if lines.by %}
group by {{ of("basket", ["grp"] + lines.group_cells) }}
{% endif %}
