{# How a PostgreSQL script checks its inputs. A check that passes makes a table. sqlmine/db/checks.py describes the macros. #}

{% macro fingerprint(rows, columns) %}
select count(*) || ' rows, ' || coalesce(sum(hashtextextended(to_json(row({{ columns | join(", ") }}))::text, 0)), 0)
from {{ rows }}
{% endmacro %}

{% macro forget(name, snapshot, view) %}
drop table if exists {{ name }}, {{ snapshot }} cascade
{% endmacro %}

{% macro verify(name, fingerprint, expected, message) %}
do $check$ begin
if (
{{ fingerprint }}
) <> {{ expected }} then raise exception using message = {{ message }}; end if;
create temp table {{ name }} ();
end $check$
{% endmacro %}

{# One statement, so that no client can carry on inside it. #}
{% macro guard(statements, checks, message) %}
do ${{ checks[0].name }}$ begin
{% for check in checks %}
if to_regclass('{{ check.name }}') is null then raise exception using message = {{ message }}; end if;
{% endfor %}
{% for statement in statements %}
{{ statement.sql }};
{% endfor %}
end ${{ checks[0].name }}$
{% endmacro %}

{% macro show(select, checks, message) %}
{{ select.sql }}
offset (select count(*) from {{ checks | map(attribute="name") | join(", ") }})
{% endmacro %}
