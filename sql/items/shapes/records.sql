-- The first few cells that could be lists of records, as JSON.
select text
from (select cast({{ "to_json(" ~ cell ~ ")" if is_list else cell }} as varchar) as text from {{ rows }}) as cells
where regexp_matches(text, '^\s*\[\s*\{\s*["''][^"'']*["'']\s*:')
limit {{ up_to }}
