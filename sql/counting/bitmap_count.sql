{% from "counting/macros.sql" import bits_in, frequent %}
-- A candidate's count is the number of bits in its bitmap.
with bitmaps as (
{% filter indent(first=true) %}{% include "counting/bitmaps.sql" %}{% endfilter %}

),

counts as (
    select id, cast(sum(bits) as bigint) as count
    from (select id, {{ bits_in(numbered("w{0}", words)) }} as bits from bitmaps) as chunks
    group by id
    having sum(bits) >= {{ floor }}
)

{{ frequent(itemsets, "counts", floor) }}
