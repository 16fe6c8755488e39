{% from "counting/macros.sql" import baskets_in, frequent %}
-- Count: a candidate's support is the number of bits in its bitmap.
with counts as (
    select id, cast(sum({{ baskets_in(layout, "bits", "chunk") }}) as bigint) as count
    from {{ bitmaps }}
    group by id
    having sum({{ baskets_in(layout, "bits", "chunk") }}) >= {{ floor }}
)

{{ frequent(level, "counts", floor) }}
