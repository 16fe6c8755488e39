{# DuckDB scans a table of up to 122,880 rows on one thread, however many pairs each row gives. The branches of a
   union run side by side. #}
{% for lane in range([lanes, 1] | max) %}
    {% with baskets = "(from " ~ baskets ~ " where basket % " ~ lanes ~ " = " ~ lane ~ ")" if lanes > 1 else baskets %}
{% include "counting/pairs/occurrences.sql" %}

    {% endwith %}
{{ "union all" if not loop.last }}
{% endfor %}
