-- Each token of a file in SPMF's format, with its line and its place there. A line of comment or metadata is left out.
select basket_1, len(items) as last, unnest(items) as token, generate_subscripts(items, 1) as place
from (select {{ spell.row_position() }} as basket_1, list_filter(items, lambda item: item <> '') as items from {{ source }}) as lines
where not regexp_matches(items[1], '^[#%@]')
