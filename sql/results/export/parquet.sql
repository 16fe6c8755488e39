{% from "results/export/cells.sql" import sorted %}
-- Takes a result. Gives it in order, with 128-bit integers as decimals: Parquet would round them to doubles.
select
{% for column in columns %}
    {% set type = column.type | string %}
    {% set exact_type = type | replace("UHUGEINT", "HUGEINT") | replace("HUGEINT", "DECIMAL(38, 0)") %}
    result.{{ column.name | quote }}{{ "::" ~ exact_type if type.startswith(("HUGEINT", "UHUGEINT")) }}
        as {{ column.name | quote }}{{ "," if not loop.last }}
{% endfor %}
from {{ sorted(table, order) }} as result
