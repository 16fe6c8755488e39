-- Whether a basket's lines lie apart, judged on the first few.
select count(*) > {{ probe * 9 // 10 }}
from (select distinct {{ lines.basket_cells | join(", ") }} from (select * from {{ lines }} limit {{ probe }}) as probed) as baskets
