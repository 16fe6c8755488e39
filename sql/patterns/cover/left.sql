-- The baskets that hold none of those antecedents.
select basket.*
from {{ baskets }} as basket
anti join {{ explained }} as explained on explained.basket = basket.basket
