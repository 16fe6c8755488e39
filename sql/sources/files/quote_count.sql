-- Takes lines, and gives the number of quotes in them.
select sum(len(string_split(line, '"')) - 1) as quotes
from (
{{ lines }}
)
