-- The lowest few values of a column, each as a bin: its lowest value, its highest, and its count.
select {{ cell }} as low, {{ cell }} as high, count(*)
from {{ records }}
where {{ cell }} is not null
group by {{ cell }}
order by {{ cell }} asc
limit {{ up_to }}
