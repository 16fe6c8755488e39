{% from "items/shapes/spelled_lists.sql" import is_missing %}
-- What cells of text hold: the fields of a Survey. R writes a list of one item as just that item, and a run as 1:3.
select
    count(case when is_list then 1 end),
    count(case when not is_list then 1 end),
    min(case when not is_list then cell end),
    bool_or(starts_with(cell, 'c(')) and bool_and(is_list or not starts_with(cell, 'c(')),
    min(case when not is_list and strpos(cell, ':') > 0 and regexp_matches(cell, '^-?[0-9]+:-?[0-9]+$') then cell end),
    min(case when strpos(cell, '{') > 0 and regexp_matches(cell, {{ record | literal }}) then cell end),
    bool_or(strpos(cell, ',') > 0)
from (select cell, regexp_matches(cell, {{ whole | literal }}) as is_list from {{ rows }}) as cells
where trim(cell) <> '' and not {{ is_missing("cell") }}
