-- The rows of delimited files as text: cell_0, cell_1, … A short row is padded, and a long one is an error.
select *
from read_csv(
    {{ files | literal }},
    columns = { {% for position in range(width) %}'cell_{{ position }}': 'varchar'{{ ", " if not loop.last }}{% endfor %} },
    delim = {{ delimiter | replace("\n", "") | literal }}, quote = '"', escape = '"', skip = {{ skip }}, header = false,
    encoding = {{ encoding | literal }}, compression = {{ compression | literal }}, parallel = {{ parallel | literal }},
    auto_detect = false, hive_partitioning = false, strict_mode = true, null_padding = true
)
