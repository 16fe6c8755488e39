-- Takes cells, and gives one row: whether each column holds a value, and a cell whose opening quote
-- the reader missed, as it does after more than one space.
select
    list_value(*columns('filled_')) as filled,
    coalesce(*columns('misread_')) as misread
from (
    select
        bool_or(regexp_matches(columns(*), '[^\s\pZ]')) as 'filled_\0',
        min(columns(*)) filter (starts_with(columns(*), ' ') and starts_with(ltrim(columns(*)), '"')) as 'misread_\0'
    from (
{{ cells }}
    )
)
