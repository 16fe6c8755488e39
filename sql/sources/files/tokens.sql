-- Takes lines, and gives what stands between their spaces and tabs as `items`.
select string_split(translate(line, chr(9) || chr(13) || chr(160), '   '), ' ') as items
from (
{{ lines }}
)
