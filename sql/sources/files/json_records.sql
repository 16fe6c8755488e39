-- The records of JSON files, from an array or from a line each, as text.
select json, sqlmine_file
from read_json_objects(
    {{ files | literal }},
    {% if compression == "gzip" %}
    compression = 'gzip',
    {% endif %}
    format = 'auto', hive_partitioning = false, filename = 'sqlmine_file'
)
