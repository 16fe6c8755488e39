-- Takes lines, and gives one row: whether any has a comma, a quote, or a space at the edge of a cell.
select
    bool_or(contains(line, ',')) as has_comma,
    bool_or(contains(line, '"')) as has_quote,
    bool_or(regexp_matches(line, {{ padding | literal }})) as is_padded
from (
{{ lines }}
)
