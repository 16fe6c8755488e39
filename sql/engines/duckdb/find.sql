-- Whether a name is a table, and its comment. DuckDB ignores letter case, and looks at temporary objects first.
with entries as (
    select database_name, schema_name, table_name as name, true as is_table, comment from duckdb_tables()
    union all
    select database_name, schema_name, view_name, false, comment from duckdb_views()
)

select is_table, comment
from entries
where lower(name) = lower({{ table[-1] | literal }})
{% if table | length == 1 %}
    and in_search_path(database_name, schema_name) and database_name <> 'system'
{% elif table | length == 2 %}
    and (
        (lower(schema_name) = lower({{ table[0] | literal }}) and database_name = current_database())
        or (lower(database_name) = lower({{ table[0] | literal }}) and schema_name = 'main')
    )
{% else %}
    and lower(database_name) = lower({{ table[0] | literal }}) and lower(schema_name) = lower({{ table[1] | literal }})
{% endif %}
order by database_name = 'temp' desc, schema_name = current_schema() desc
