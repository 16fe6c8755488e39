-- The subsets that a search from the anchors never met, but that rules and measures need the counts of.
select distinct grp, items[2:len(items)] as items
from (select grp, {{ spell.sorted("items") }} as items from {{ itemsets }} where length > 2) as sorted
where items[2] >= {{ ids.anchor_limit }}
