-- The candidates that the options allow. Only the first item and the last have not met before.
select candidate.*
from {{ level }} as candidate
{% if conflicts %}
anti join {{ conflicts }} as conflicting on conflicting.a * 2 + 1 = candidate.item_1 and conflicting.b * 2 = candidate.item_2
{% endif %}
where candidate.step_length <= {{ spec.max_step_len or level.length }}
{% if spec.no_repeats %}
    and candidate.item_1 // 2 <> candidate.{{ level.last }} // 2
{% endif %}
