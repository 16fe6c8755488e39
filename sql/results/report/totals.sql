-- Takes a result table and its group columns. Gives one row: how many rows and how many groups it has.
select
    count(*) as row_count,
{% if groups %}
    count(distinct row({{ groups | map("quote") | join(", ") }})) as group_count
{% else %}
    0 as group_count
{% endif %}
from {{ table }}
