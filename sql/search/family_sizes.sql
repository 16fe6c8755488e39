-- How many families have each number of inherited and own implied items, and how many members they have.
select len(inherited), len(own), count(*), sum(members)
from {{ families }}
group by 1, 2
