-- Some baskets, numbered afresh so that their slots lie together.
select {{ spell.any_number() }} - 1 as basket, grp, {{ "weight, " if weighted }}items
from {{ baskets }}
