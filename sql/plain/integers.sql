-- Which columns hold whole numbers, whose ranges are named by their ends.
select
{% for cell in cells %}
    min(case when record.{{ cell }} is null or {{ spell.is_integer("record." ~ cell) }} then 1 else 0 end) as {{ cell }}{{ "," if not loop.last }}
{% endfor %}
from {{ records }} as record
