-- What sqlmine wrote of a result in its Parquet file.
select decode(value) from parquet_kv_metadata({{ files | literal }}) where key = 'sqlmine'
