-- Every schema. From DuckDB 2.0 on, one may lie inside another, and a last column says which.
select database_name, oid, columns('^(schema_name|parent_schema_oid)$')
from duckdb_schemas()
