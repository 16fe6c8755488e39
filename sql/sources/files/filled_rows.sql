{% from "sources/files/macros.sql" import is_filled %}
-- Takes cells, and leaves out the empty rows.
select *
from (
{{ cells }}
)
where {{ is_filled(width, quotes_all_text) }}
