{% from "plain/macros.sql" import head, spelling %}
-- Read the source once: a row for each record.
select
{{ head(shape.by, shape.basket, weighted) }}
{% if not shape.basket %}
    -- Records that tie in this order are alike, so it does not matter which gets which number.
    row_number() over (order by {% for column in shape.by + shape.attributes %}{{ spelling("source." ~ column | quote) }}, source.{{ column | quote }}{{ ", " if not loop.last }}{% endfor %}{{ ", source.sqlmine_weight" if weighted }}) as basket_1,
{% endif %}
{% for column in shape.attributes %}
    source.{{ column | quote }} as cell_{{ loop.index }}{{ "," if not loop.last }}
{% endfor %}
from {{ source }} as source
