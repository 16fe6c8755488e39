-- Every table and view, or those of one name. DuckDB ignores the case of the letters A to Z, and of no others.
{% set letters = "'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz'" %}
with entries as (
    select database_name, schema_oid, table_name as name, true as is_table, comment from duckdb_tables()
    union all
    select database_name, schema_oid, view_name, false, comment from duckdb_views()
)

select *
from entries
{% if name is not none %}
where translate(name, {{ letters }}) = translate({{ name | literal }}, {{ letters }})
{% endif %}
