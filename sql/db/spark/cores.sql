-- How many tasks Spark runs at once: it cuts a range into that many parts.
select spark_partition_id() + 1
from range(100000)
where id = 99999
