-- The bitmaps that the next level will start from.
select *
from {{ bitmaps }}
where {{ "id in (select parent from %s)" % children if children else "true" }}
{% if sparse %}
    and {{ spell.bits_set("bits") }} > 0
{% endif %}
