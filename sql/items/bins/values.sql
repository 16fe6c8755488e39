-- The lowest few values of a column, each as a bin: its lowest value, its highest, and its count.
select {{ binner.cell }} as low, {{ binner.cell }} as high, cast(sum({{ binner.weight }}) as bigint)
from {{ binner.records }}
where {{ binner.cell }} is not null
group by {{ binner.cell }}
order by {{ binner.cell }} asc
limit {{ up_to }}
