-- How many items of the data the taxonomy does not list.
select count(distinct item)
from {{ tally }} as tally
anti join {{ taxonomy.known }} as known
    on known.node = {{ "tally.item" | as_text if taxonomy.kind == "text" else "tally.item" }}
