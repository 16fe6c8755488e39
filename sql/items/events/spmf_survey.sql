-- Whether any token ends a step; and one that belongs to another format, such as a time, a weight or an early end.
select
    coalesce(bool_or(token = '-1'), false),
    min(token) filter (where regexp_matches(token, '^<[0-9]+>$|^[0-9]+\[[0-9]+\]$|[\t,;]-[12]([\t,;]|$)') or (token = '-2' and place < last))
from {{ tokens }}
