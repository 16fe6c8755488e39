{% from "items/ids.sql" import list_key %}
-- Each row of the core with all its optional items. No other itemset can be closed.
select
    xor(key, {{ list_key(ids, "optional_items") }}) as key,
    grp,
    list_concat(items, optional_items) as items,
    length + cast(len(optional_items) as integer) as length,
    count
from {{ core }}
