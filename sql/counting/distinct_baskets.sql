-- At least this many baskets differ from each other.
select count(*)
from (select distinct grp, commons, signature from {{ baskets }}) as kinds
