{# DuckDB scans a table of up to 122,880 rows on one thread, however many pairs each row gives. The branches of a
   union run side by side. #}
{% if lanes > 1 %}
-- Each pair of items in each basket, a < b, on {{ lanes }} threads.
    {% for lane in range(lanes) %}
        {% with baskets = "(from " ~ baskets ~ " where basket % " ~ lanes ~ " = " ~ lane ~ ")" %}
{% include "pairs/occurrences.sql" %}

        {% endwith %}
{{ "union all" if not loop.last }}
    {% endfor %}
{% else %}
{% include "pairs/occurrences.sql" %}
{% endif %}
