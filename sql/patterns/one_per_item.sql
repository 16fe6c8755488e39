{% from "patterns/judging.sql" import judged %}
-- A row stays if no earlier row, kept or not, holds one of its items.
with {{ judged(patterns, order, lists, groups) }}

select {{ columns | join(", ") }}
from judged
where not sqlmine_repeats
