-- Whether a name is a table, and its comment.
select relkind in ('r', 'p'), obj_description(oid, 'pg_class')
from pg_class
where oid = to_regclass({{ name | literal }})
