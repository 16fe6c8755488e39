-- The nodes of the schemas of Parquet files, in order.
select file_name, name, coalesce(num_children, 0) as children
from parquet_schema({{ files | literal }})
