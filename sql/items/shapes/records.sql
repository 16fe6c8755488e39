-- The first few cells that could hold records, as JSON.
select text
from (select cast({{ "to_json(" ~ cell ~ ")" if is_list else cell }} as varchar) as text from {{ rows }}) as cells
where regexp_matches(text, {{ start | literal }})
limit {{ up_to }}
