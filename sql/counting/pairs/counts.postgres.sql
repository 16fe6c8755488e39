{# One hash table of all pairs misses the processor's cache at each row. One for each first item is twice as fast. The
   lists are sorted, so slicing them makes half as many rows. An array holds at most 1 GB, hence the parts. #}
{% set parts = (baskets.rows * 64 + baskets.line_count * 4) // 2 ** 29 + 1 %}
-- Count each pair's occurrences, one first item at a time.
with tails as (
    select basket, {{ "weight, " if baskets.weighted }}a, items[after:] as rest
    from (select *, unnest(items) as a, {{ spell.series(2, "len(items)") }} as after from {{ rows }}) as lines
    where after is not null{{ " and a < %d" % baskets.ids.anchor_limit if baskets.ids.anchor_limit }}
    order by a
),

counted as (
    select a, b, count{{ " * weight" if baskets.weighted }} as count
    from (select a, {{ "weight, " if baskets.weighted }}array_agg(row(rest)) as rests from tails group by a{{ ", weight" if baskets.weighted }}{{ ", basket %% %d" % parts if parts > 1 }}) as firsts
    cross join lateral (
        select b, count(*) as count
        from (select unnest(rest) as b from unnest(rests) as tails (rest integer[])) as partners
        group by b
    ) as seconds
)

{% if parts > 1 or baskets.weighted %}
select a, b, cast(sum(count) as bigint) as count from counted group by a, b having sum(count) >= {{ floor }}
{% else %}
select a, b, count from counted where count >= {{ floor }}
{% endif %}
