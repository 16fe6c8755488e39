-- The name of every table and view that the role may read, with its schema where that is not on the search path.
select cast(cast(class.oid as regclass) as text) collate "C"
from pg_class as class
join pg_namespace as schema on schema.oid = class.relnamespace
where class.relkind in ('r', 'p', 'v', 'm', 'f')
    and schema.nspname not in ('pg_catalog', 'information_schema')
    and not pg_is_other_temp_schema(schema.oid)
    and not starts_with(class.relname, 'sqlmine_')
    and has_table_privilege(class.oid, 'select')
order by 1
