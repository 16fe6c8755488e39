{% from "items/ids.sql" import common_bit, signature_bit %}
-- For each root: the mask of its common partners; and its rare ones as columns, each with its bit in a signature.
-- Two rare ones may share that bit, so a basket may hold `hidden` more of them than its signature shows.
select
    space,
    coalesce(bit_or({{ common_bit("common") }}), 0) as commons,
    count(rare) as partners,
    bit_or(case when rare is null then 0 else {{ signature_bit("item") }} end) as bits,
    cast(count(rare) - bit_count(bit_or(case when rare is null then 0 else {{ signature_bit("item") }} end)) as tinyint) as hidden{% for position in range(partners) %},
    max(case when rare = {{ position }} then item end) as item_{{ position }},
    max(case when rare = {{ position }} then {{ signature_bit("item") }} else 0 end) as bit_{{ position }}
    {%- endfor %}

from {{ bits }}
group by space
