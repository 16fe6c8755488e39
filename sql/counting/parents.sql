-- The bitmaps that the next level will start from.
select *
from {{ bitmaps }}
{% if children %}
where id in (select parent from {{ children }})
    {% if sparse %}
    and ({{ numbered("w{0}", layout.words) | join(" | ") }}) <> 0
    {% endif %}
{% endif %}
