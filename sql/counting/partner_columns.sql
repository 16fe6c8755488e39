{% from "items/ids.sql" import signature_bit %}
-- For each root, the items wanted under it as columns, each with its bit in a basket's signature; all those bits; and
-- the fewest of them in a basket that holds an itemset to be counted. Two items may share a bit.
select
    space,
    count(*) as partners,
    bit_or({{ signature_bit("item") }}) as bits,
    cast(greatest({{ shortest - 1 }} - count(*) + bit_count(bit_or({{ signature_bit("item") }})), 1) as tinyint) as fewest_bits{% for position in range(partners) %},
    max(case when position = {{ position }} then item end) as item_{{ position }},
    max(case when position = {{ position }} then {{ signature_bit("item") }} else 0 end) as bit_{{ position }}
    {%- endfor %}

from {{ wanted }}
group by space
