-- What an itemset's measures need: the chances of all and of none of its items under independence{{ ", and by inclusion and exclusion the baskets with any of them" if subsets }}.
select
    counted.key,
    counted.total,
    counted.commonest,
{% if subsets %}
    covered.with_any,
    covered.subsets,
{% endif %}
{% if cells %}
    cells.chi_square as cells_chi_square,
{% endif %}
    1e0{% for position in range(1, longest + 1) %} * coalesce(cast(counts[{{ position }}] as double) / total, 1){% endfor %} as all_expected,
    1e0{% for position in range(1, longest + 1) %} * coalesce(cast(total - counts[{{ position }}] as double) / total, 1){% endfor %} as none_expected
from {{ item_counts }} as counted
{% if subsets %}
join (
    select key, count(*) as subsets, cast(sum(case when bit_count(cast(mask as bigint)) % 2 = 1 then count else -count end) as bigint) as with_any
    from {{ subsets }}
    group by key
) as covered on covered.key = counted.key
{% endif %}
{% if cells %}
left join {{ cells }} as cells on cells.key = counted.key
{% endif %}
