-- How many parents have each number of inherited and own implied items, and how many children they have.
select len(inherited), len(own), count(*), sum(children)
from {{ implied }}
group by 1, 2
