-- The rows of Parquet files that have the same columns, though perhaps of other types.
select *
from read_parquet({{ files | literal }}, union_by_name = true, hive_partitioning = false, filename = 'sqlmine_file')
