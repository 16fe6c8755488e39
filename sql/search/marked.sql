{% from "items/ids.sql" import is_absent %}
-- The last item is implied if every basket with the others has it too.
select *, count = parent_count{{ " and not " ~ is_absent(level.last) if ids.absent }} as is_implied
from {{ level }}
