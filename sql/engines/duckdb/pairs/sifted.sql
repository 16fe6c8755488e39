{# DuckDB expects one row from each list, so it would hash the pairs, not the buckets, unless those come from a list too. #}
{% with wanted = "(select unnest(list(bucket)) as bucket from " ~ wanted ~ ")" %}
{% include "pairs/sifted.sql" %}
{% endwith %}
