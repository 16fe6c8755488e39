-- The rows of delimited files as text: cell_0, cell_1, … A short row is padded, and a long one is an error.
{# With line breaks inside quotes, only the serial reader can pad rows; it must be told the line end, and its `skip`
   miscounts. So each file's header is passed over with an offset. Strict mode is the default; naming it
   beside a new_line of CRLF loses rows. #}
{% for group in (files | batch(1) if multiline else [files]) %}
(
    select *
    from read_csv(
        {{ group | literal }},
        columns = { {% for at in range(width) %}'cell_{{ at }}': 'varchar'{{ ", " if not loop.last }}{% endfor %} },
        delim = {{ delimiter | replace("\n", "") | literal }}, quote = '"', escape = '"', header = false,
        encoding = {{ encoding | literal }}, compression = {{ compression | literal }},
        auto_detect = false, hive_partitioning = false, null_padding = true,
    {% if multiline %}
        parallel = false, new_line = {{ new_line | literal }}
    )
    where regexp_matches(concat(*columns(*)), '[^\p{Cc}\pZ]')
    offset {{ skipped_filled }}
    {% else %}
        skip = {{ skip }}
    )
    {% endif %}
){{ " union all" if not loop.last }}
{% endfor %}
