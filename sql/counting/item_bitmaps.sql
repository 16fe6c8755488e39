-- Pack the {{ "runs" if runs is defined else "slots" }} into bitmaps. A row is one chunk of a bitmap: {{ words }} × 63 bits. A chunk with no bit has no row.
{% if runs is defined %}
with spans as (
    select *, unnest(generate_series((run_end - baskets) // 63, (run_end - 1) // 63)) as word
    from {{ runs }}
),

filled as (
    select *, (9223372036854775807 >> (63 - high + low)) << low as bits
    from (
        select *, cast(greatest(run_end - baskets - word * 63, 0) as integer) as low, cast(least(run_end - word * 63, 63) as integer) as high
        from spans
    ) as bounded
),

words as (
    select wanted.address, filled.word, filled.bits
    from filled
    join {{ wanted }} as wanted on wanted.space = filled.space
    where ((filled.mask >> wanted.place) & 1) = 1
)
{% else %}
with words as (
    select address, slot // 63 as word, bit_or(cast(1 as bigint) << cast(slot % 63 as integer)) as bits
    from {{ slots }}
    group by 1, 2
)
{% endif %}

{% if words == 1 and runs is not defined %}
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
