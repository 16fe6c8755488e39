-- A row for each lock that this session holds on a table.
select mode
from pg_locks
where pid = pg_backend_pid() and relation = to_regclass({{ table | literal }})
