-- Takes lines, and gives the first cell that opens a quote and does not close it, if there is one.
select cell
from (
    select unnest(regexp_extract_all(line || {{ delimiter | literal }}, {{ cell | literal }}, 1)) as cell
    from (
{{ lines }}
    )
    where contains(line, '"')
)
where regexp_full_match(cell, '\s*"([^"]|"")*')
limit 1
