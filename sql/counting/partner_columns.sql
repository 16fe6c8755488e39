{% from "macros.sql" import signature_bit %}
-- For each root, the items wanted under it as columns, each with its bit in a basket's signature.
select
    space,
    count(*) as partners{% for place in range(partners) %},
    max(case when place = {{ place }} then item end) as item_{{ place }},
    max(case when place = {{ place }} then {{ signature_bit("item") }} else 0 end) as bit_{{ place }}
    {%- endfor %}

from {{ wanted }}
group by space
