-- Some baskets, numbered afresh so that their numbers lie together.
select {{ spell.any_number() }} - 1 as basket, {{ columns | join(", ") }}
from {{ baskets }}
