-- The records of JSON files, a column for each key. Types are judged on every record.
select *
from read_json(
    {{ files | literal }},
    {% if compression == "gzip" %}
    compression = 'gzip',
    {% endif %}
    union_by_name = true, sample_size = -1, map_inference_threshold = -1, field_appearance_threshold = 0
)
