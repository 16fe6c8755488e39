-- Each item's commonest label; of equally common ones, the first.
select {{ "name" | as_text ~ " as name" if to_text | default(false) else "name" }}, label
from (
    select name, label, row_number() over (partition by name order by {{ "sum(weight)" if weighted else "count(*)" }} desc, label asc) as place
    from (select {{ name }} as name, {{ label }} as label{{ ", weight" if weighted }} from {{ source }} as source) as labelled
    where name is not null and nullif(label, '') is not null
    group by name, label
) as ranked
where place = 1
