-- Takes a result table and its group columns. Gives one row: how many rows and groups it has, and those groups' baskets.
-- The baskets are NULL if no row says how many its group has.
select
    coalesce(sum(row_count), 0) as row_count,
    {{ "count(*)" if groups else 0 }} as group_count,
    cast(sum(baskets) as bigint) as baskets
from (
    select count(*) as row_count, {{ "max(" ~ total ~ ")" if total else "cast(null as bigint)" }} as baskets
    from {{ table }}
{% if groups %}
    group by {{ groups | map("quote") | join(", ") }}
{% endif %}
)
