{% from "plain/macros.sql" import of %}
-- By inclusion and exclusion, the baskets that hold a subset and none of the other items of the itemset.
select
    cell.itemset,
    cell.size,
    {{ of("cell", states) }},
    cast(sum(case when (larger.size - cell.size) % 2 = 0 then larger.count else -larger.count end) as bigint) as observed
from {{ subsets }} as cell
join {{ subsets }} as larger on larger.itemset = cell.itemset
where {% for state in states %}larger.{{ state }} >= cell.{{ state }}{{ " and " if not loop.last }}{% endfor %}

group by cell.itemset, cell.size, {{ of("cell", states) }}
