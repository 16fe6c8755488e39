-- A table's columns, and whether the role is denied each.
select attname, not has_column_privilege(attrelid, attnum, 'select')
from pg_catalog.pg_attribute
where attrelid = to_regclass({{ table | literal }}) and attnum > 0 and not attisdropped
order by attnum
