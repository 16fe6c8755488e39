-- For each itemset, the baskets with none of its items, and chi-square over its cells.
{% set expected %}
(cast(whole.total_baskets as double){% for state in states %}
 * coalesce(cast(case when cell.{{ state }} = 1 then whole.count_{{ loop.index }} else whole.total_baskets - whole.count_{{ loop.index }} end as double) / whole.total_baskets, 1)
{%- endfor %})
{% endset %}
select
    compared.itemset,
    max(case when compared.size = 0 then compared.observed end) as with_none,
    sum((compared.observed - compared.expected) * (compared.observed - compared.expected) / nullif(compared.expected, 0)) as chi_square
from (
    select cell.itemset, cell.size, cell.observed, {{ expected | trim }} as expected
    from {{ cells }} as cell
    join {{ itemsets }} as whole on whole.itemset = cell.itemset
) as compared
group by compared.itemset
