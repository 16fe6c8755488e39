-- Takes lines, and gives one row: whether any has a comma, a quote, or something to trim beside a delimiter or an end.
select
    bool_or(contains(line, ',')) as has_comma,
    bool_or(contains(line, '"')) as has_quote,
    bool_or(regexp_matches(replace(line, {{ delimiter | literal }}, '"'), '(^|")[\p{Cc}\pZ]|[\p{Cc}\pZ]("|$)')) as padded
from (
{{ lines }}
)
