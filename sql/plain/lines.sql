{% from "plain/macros.sql" import head, spaced, spelling %}
-- Read the source once: a line for each item of a basket.
-- A column that ends in _text keeps apart what a collation takes for equal, such as upper and lower case.
select
{{ head(shape.by, shape.basket, weighted) }}
{% if label %}
    {{ spaced(label) }} as label,
{% endif %}
    source.{{ shape.item[0] | quote }} as item,
    {{ spelling("source." ~ shape.item[0] | quote) }} as item_text
from {{ source }} as source
