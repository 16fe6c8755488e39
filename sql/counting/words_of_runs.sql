-- Pack runs of slots into words of 63 bits, for each partner in a run's mask.
with spans as (
    select *, {{ spell.series("(run_end - baskets) // 63", "(run_end - 1) // 63") }} as word
    from {{ runs }}
),

filled as (
    select *, (9223372036854775807 >> (63 - high + low)) << low as bits
    from (
        select *, cast(greatest(run_end - baskets - word * 63, 0) as integer) as low, cast(least(run_end - word * 63, 63) as integer) as high
        from spans
    ) as bounded
)

select wanted.address, filled.word, filled.bits
from filled
join {{ wanted }} as wanted on wanted.space = filled.space
where ((filled.mask >> wanted.position) & 1) = 1
