{% from "sources/files/macros.sql" import is_filled %}
-- The rows of delimited files as text: cell_0, cell_1, … A long row is an error, and so is a short one if `exact`.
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
        nullstr = {{ ("NA" if quotes_all_text else "") | literal }}, allow_quoted_nulls = false,
        compression = {{ compression | literal }}, filename = 'sqlmine_file',
        auto_detect = false, hive_partitioning = false, null_padding = {{ (not exact) | literal }},
    {% if multiline %}
        parallel = false, new_line = {{ new_line | literal }}
    )
    where {{ is_filled(width, quotes_all_text) }}
    offset {{ skipped_filled }}
    {% else %}
        skip = {{ skip }}
    )
    {% endif %}
){{ " union all" if not loop.last }}
{% endfor %}
