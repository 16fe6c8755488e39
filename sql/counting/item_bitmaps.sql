{% from "counting/macros.sql" import address %}
-- Pack the slots into bitmaps. A row is one chunk of a bitmap: {{ words }} × 63 bits. A chunk with no bit has no row.
with words as (
    select {{ address("space", "item", id_limit) }} as address, slot // 63 as word, bit_or(cast(1 as bigint) << cast(slot % 63 as integer)) as bits
    from {{ slots }}
    group by 1, 2
)

{% if words == 1 %}
select address, word as chunk, bits as w0
from words
{% else %}
select
    address,
    word // {{ words }} as chunk{% for word in range(words) %},
    bit_or(case when word % {{ words }} = {{ word }} then bits else 0 end) as w{{ word }}
    {%- endfor %}

from words
group by 1, 2
{% endif %}
