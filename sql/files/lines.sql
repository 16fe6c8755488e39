-- The lines of text files, unsplit, without those that hold only separators and spaces.
select line
from read_csv(
    {{ files | literal }},
    columns = {'line': 'varchar'}, delim = '', quote = '', escape = '', skip = {{ skip }}, header = false,
    encoding = {{ encoding | literal }}, compression = {{ compression | literal }},
    auto_detect = false, hive_partitioning = false, strict_mode = false
)
where not regexp_full_match(line, {{ blank | literal }})
