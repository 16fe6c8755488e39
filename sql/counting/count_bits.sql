{% from "counting/macros.sql" import bits_in, frequent %}
-- Count: a candidate's support is the number of bits in its bitmap.
with counts as (
    select id, cast(sum(bits) as bigint) as count
    from (select id, {{ bits_in(numbered("w{0}", layout.words)) }} as bits from {{ bitmaps }}) as chunks
    group by id
    having sum(bits) >= {{ floor }}
)

{{ frequent(level, "counts", floor) }}
