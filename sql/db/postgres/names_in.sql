-- The tables of one schema.
select relname
from pg_class
where relnamespace = to_regnamespace({{ schema | literal }}) and relkind in ('r', 'p')
