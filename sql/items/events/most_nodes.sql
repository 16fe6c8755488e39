-- The most nodes that one item stands for.
select max(nodes)
from (select count(*) as nodes from {{ members }} group by item) as counted
