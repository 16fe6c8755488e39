-- Which bit each projected basket sets, in each of its items' bitmaps.
select projected.space, projected.item, projected.basket, numbered.slot
from {{ projection }} as projected
join {{ numbering }} as numbered on numbered.space = projected.space and numbered.basket = projected.basket
