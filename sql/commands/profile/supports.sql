-- How many items and pairs each support would keep{{ ", over all groups; the count is the largest group's" if lines.by }}.
with thresholds as (
    select sized.grp, one_in, greatest((sized.total + one_in - 1) // one_in, {{ lowest }}) as min_count
    from {{ groups }} as sized
    cross join (select unnest({{ supports | map(attribute="denominator") | list }}) as one_in) as supports
)

select
    1e0 / threshold.one_in as support,
    cast(max(threshold.min_count) as bigint) as count,
    cast(coalesce(sum(case when length = 1 then itemsets end), 0) as bigint) as items,
    cast(coalesce(sum(case when length = 2 then itemsets end), 0) as bigint) as pairs
from thresholds as threshold
left join (select grp, length, count, count(*) as itemsets from {{ itemsets }} group by grp, length, count) as found
    on found.grp = threshold.grp and found.count >= threshold.min_count
group by threshold.one_in
