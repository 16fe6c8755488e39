-- Chi-square over an itemset's 2^k states. Pass j turns "holds at least the mask's items" into "and lacks item j".
with pass_0 as (
    select key, mask, count from {{ subsets }}
    union all
    select key, 0, total from {{ item_counts }}
),

{% for position in range(longest) %}
pass_{{ loop.index }} as (
    select key, mask, count - coalesce(lead(count) over (partition by key, mask | {{ 2 ** position }} order by mask asc), 0) as count
    from pass_{{ position }}
),

{% endfor %}
cells as (
    select
        cell.key,
        cell.mask,
        cell.count as observed,
        cast(total as double){% for position in range(longest) %}

            * coalesce(cast(case when (mask & {{ 2 ** position }}) > 0 then counts[{{ loop.index }}] else total - counts[{{ loop.index }}] end as double) / total, 1)
        {%- endfor %} as expected
    from pass_{{ longest }} as cell
    join {{ item_counts }} as counted on counted.key = cell.key
    where commonest < total
)

-- A running sum adds in a fixed order, so that every run gives the same digits.
select key, max(so_far) as chi_square
from (
    select key, sum((observed - expected) * (observed - expected) / expected) over (partition by key order by mask asc) as so_far
    from cells
) as summed
group by key
