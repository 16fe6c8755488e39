-- The schema and name that a name leads to, whether that is a table, and its comment.
select
    case when schema.oid = pg_my_temp_schema() then 'pg_temp' else schema.nspname end,
    class.relname,
    class.relkind in ('r', 'p'),
    obj_description(class.oid, 'pg_class')
from pg_class as class
join pg_namespace as schema on schema.oid = class.relnamespace
where class.oid = to_regclass({{ name | literal }})
