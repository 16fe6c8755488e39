{% from "macros.sql" import signature_bit %}
-- For each root, the items wanted under it as columns, each with its bit in a basket's signature; all those bits; and
-- the fewest of them in a basket that holds an itemset to be counted. Two items may share a bit.
select
    space,
    count(*) as partners,
    bit_or({{ signature_bit("item") }}) as bits,
    cast(greatest({{ shortest - 1 }} - count(*) + bit_count(bit_or({{ signature_bit("item") }})), 1) as tinyint) as fewest_bits{% for place in range(partners) %},
    max(case when place = {{ place }} then item end) as item_{{ place }},
    max(case when place = {{ place }} then {{ signature_bit("item") }} else 0 end) as bit_{{ place }}
    {%- endfor %}

from {{ wanted }}
group by space
