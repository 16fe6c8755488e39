{% from "pairs/macros.sql" import bucket %}
-- The occurrences that fall in a frequent bucket. No other pair can be frequent.
select basket, a, b
from {{ occurrences }} as occurrence
semi join {{ frequent }} as frequent on frequent.bucket = {{ bucket(buckets, id_limit) }}
