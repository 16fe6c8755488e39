-- Takes a saved CSV file. Gives the cells of its rows that are not empty, as text.
select *
from read_csv(
    {{ file | literal }},
    columns = { {% for index in range(width) %}cell_{{ index }}: 'varchar'{{ ", " if not loop.last }}{% endfor %} },
    auto_detect = false, header = true, skip = {{ skip }}, delim = {{ delimiter | literal }}, quote = '"', escape = '"',
    allow_quoted_nulls = false, hive_partitioning = false
)
where greatest(*columns(*)) != ''
