-- The session's work_mem in kB, and whether ICU can fold the case of every script here.
select
    (select cast(setting as integer) from pg_settings where name = 'work_mem'),
    getdatabaseencoding() = 'UTF8' and to_regcollation('pg_catalog."und-x-icu"') is not null
