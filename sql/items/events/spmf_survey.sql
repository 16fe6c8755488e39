-- Whether any token ends a step; and one that belongs to another format, such as a time, a weight or an early end.
-- If no line has a space, commas or semicolons must be what parts the items.
select
    coalesce(bool_or(token = '-1'), false),
    coalesce(
        min(token) filter (where regexp_matches(token, '^<[0-9]+>$|^[0-9]+\[[0-9]+\]$|[,;]-[12]([,;]|$)') or (token = '-2' and place < last)),
        case when max(last) = 1 then min(token) filter (where last = 1 and regexp_matches(token, '[,;]')) end
    )
from {{ tokens }}
