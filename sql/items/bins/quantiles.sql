-- Bins of about equal count: the lowest value, the highest, and the count of each.
-- A value that alone fills a quantile is heavy, and has its own bin. The light values share the other bins.
with tally as (
    select
        {{ binner.cell }} as value,
        cast(sum({{ binner.weight }}) as bigint) as records,
        case when cast(sum({{ binner.weight }}) as bigint) * {{ quantiles }} >= sum(cast(sum({{ binner.weight }}) as bigint)) over () then 1 else 0 end as heavy
    from {{ binner.records }}
    where {{ binner.cell }} is not null
    group by {{ binner.cell }}
),

placed as (
    select
        value,
        records,
        heavy,
        sum(heavy) over (order by value asc) as heavy_so_far,
        cast(sum(records * (1 - heavy)) over (order by value asc) - records as bigint) as light_before,
        cast(greatest(sum(records * (1 - heavy)) over (), 1) as bigint) as light_records,
        cast(greatest({{ quantiles }} - sum(heavy) over (), 1) as bigint) as light_bins
    from tally
)

select min(value) as low, max(value) as high, sum(records)
from placed
group by heavy_so_far, heavy, (1 - heavy) * light_before * light_bins // light_records
order by low asc
