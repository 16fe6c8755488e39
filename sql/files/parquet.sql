-- The rows of Parquet files, with their columns matched by name.
select * from read_parquet({{ files | literal }}, union_by_name = true)
