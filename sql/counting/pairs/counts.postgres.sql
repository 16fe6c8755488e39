{% from "counting/pairs/tails.sql" import tails %}
{# One hash table of all pairs misses the processor's cache at each row. One for each first item is twice as fast.
   An array holds at most 1 GB, so a great many baskets are counted in parts. #}
{% set source = occurrences.source %}
{% set parts = (source.total * 64 + source.line_count * 4) // 2 ** 29 + 1 %}
-- Count each pair's occurrences, one first item at a time.
with sorted as (
    {{ tails(source.table, source.lengths | max | default(0), source.ids.anchor_limit) | trim | indent }}
    order by a
),

counted as (
    select a, b, count
    from (select a, array_agg(row(rest)) as rests from sorted group by a{{ ", basket % " ~ parts if parts > 1 }}) as firsts
    cross join lateral (
        select b, count(*) as count
        from (select unnest(rest) as b from unnest(rests) as tails (rest integer[])) as partners
        group by b
    ) as seconds
)

{% if parts > 1 %}
select a, b, cast(sum(count) as bigint) as count from counted group by a, b having sum(count) >= {{ floor }}
{% else %}
select a, b, count from counted where count >= {{ floor }}
{% endif %}
