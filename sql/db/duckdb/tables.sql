-- The name of every table and view, with its schema where that is not the default one.
select if(table_schema = current_schema(), '', table_schema || '.') || table_name
from information_schema.tables
where not starts_with(table_name, 'sqlmine_')
order by 1
