{# How a Spark script checks its inputs. A check that passes sets a variable. sqlmine/db/checks.py describes the macros. #}

{# By default, JSON would cut times to milliseconds. #}
{% macro fingerprint(rows, columns) %}
select count(*) || ' rows, ' || coalesce(sum(cast(xxhash64(to_json(struct({{ columns | join(", ") }}), map(
    'ignoreNullFields', 'false',
    'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS',
    'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS'
))) as decimal(38, 0))), 0)
from {{ rows }}
{% endmacro %}

{% macro forget(name, snapshot, view) %}
declare or replace variable {{ name }} boolean default false;
drop view if exists {{ view }};
drop table if exists {{ snapshot }}
{% endmacro %}

{% macro verify(name, fingerprint, expected, message) %}
set variable {{ name }} = if((
{{ fingerprint }}
) = {{ expected }}, true, raise_error({{ message }}))
{% endmacro %}

{# There are no transactions, so each statement is a text that is there only if the checks passed. #}
{% macro guard(statements, checks, message) %}
{% for statement in statements %}
declare or replace variable sqlmine_statement string;
set variable sqlmine_statement = if({{ checks | map(attribute="name") | join(" and ") }},
    {{ statement.literal }},
    raise_error({{ message }}));
execute immediate sqlmine_statement{{ ";" if not loop.last }}
{% endfor %}
{% endmacro %}

{% macro show(select, checks, message) %}{{ guard([select], checks, message) }}{% endmacro %}
