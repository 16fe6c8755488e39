-- The lines of text files that are not empty, unsplit. With this new_line, any mix of line ends is read rightly; the
-- reader's own `skip` would miscount them, hence the offset.
{% for group in (files | batch(1) if offset else [files]) %}
(
    select line, sqlmine_file
    from read_csv(
        {{ group | literal }},
        columns = {'line': 'varchar'}, delim = chr(10), new_line = '\n', quote = '', escape = '', header = false,
        compression = {{ compression | literal }}, filename = 'sqlmine_file',
        auto_detect = false, hive_partitioning = false, strict_mode = false
    )
    where line is not null{{ " offset %d" % offset if offset }}
){{ " union all" if not loop.last }}
{% endfor %}
