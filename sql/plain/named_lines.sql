{% from "plain/macros.sql" import exact, of %}
-- The lines, each with the exact text of its item.
select {{ of("line", lines.carried) }}, line.item, {{ exact("line.item") }} as item_text
from {{ lines }} as line
