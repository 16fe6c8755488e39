-- For each one-hot column, one value that is neither plainly present nor absent, or NULL.
select
{% for cell, state in cells.items() %}
    max(case when ({{ state }}) is null then cast({{ cell }} as varchar) end){{ "," if not loop.last }}
{% endfor %}
from {{ source }}
