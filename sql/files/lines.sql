-- The lines of text files, unsplit, without those that hold only separators and spaces. With this new_line, any mix
-- of line ends is read rightly; the reader's own `skip` would miscount them, hence the offset.
select line
from (
{% for group in (files | batch(1) if offset else [files]) %}
    (
        select line
        from read_csv(
            {{ group | literal }},
            columns = {'line': 'varchar'}, delim = chr(10), new_line = '\n', quote = '', escape = '', header = false,
            encoding = {{ encoding | literal }}, compression = {{ compression | literal }},
            auto_detect = false, hive_partitioning = false, strict_mode = false
        )
        where line is not null{{ " offset %d" % offset if offset }}
    ){{ " union all" if not loop.last }}
{% endfor %}
)
where not regexp_full_match(line, {{ blank | literal }})
