{# How a DuckDB script checks its inputs. A check that passes sets a variable. sqlmine/db/checks.py describes the macros. #}

{% macro fingerprint(rows, columns) %}
select count(*) || ' rows, ' || coalesce(sum(md5_number_lower(to_json(struct_pack({{ columns | join(", ") }}))::varchar)), 0)
from {{ rows }}
{% endmacro %}

{% macro forget(name, snapshot, view) %}
reset variable {{ name }};
drop view if exists {{ view }};
drop table if exists {{ snapshot }}
{% endmacro %}

{% macro verify(name, fingerprint, expected, message) %}
set variable {{ name }} = if((
{{ fingerprint }}
) = {{ expected }}, true, error({{ message }}))
{% endmacro %}

{% macro passed(checks, message) -%}
if({% for check in checks %}getvariable('{{ check.name }}'){{ " and " if not loop.last }}{% endfor %}, true, error({{ message }}))
{%- endmacro %}

{# After an error, a transaction takes no more statements. #}
{% macro guard(statements, checks, message) %}
begin;
set variable sqlmine_passed = {{ passed(checks, message) }};
{% for statement in statements %}
{{ statement.sql }};
{% endfor %}
commit
{% endmacro %}

{% macro show(select, checks, message) %}
{{ select.sql }}
offset (select 0 where {{ passed(checks, message) }})
{% endmacro %}
