-- The baskets that are drawn, numbered afresh so that their bitmaps are short.
select {{ spell.any_number() }} - 1 as basket, grp, commons, signature, items
from {{ baskets }}
where draw < {{ below }}
