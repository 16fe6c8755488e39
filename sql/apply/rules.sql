-- Number the stored rules, and find each one's group in this data. A group that is not here is NULL.
select row_number() over () as rule_id, {{ "numbered.grp" if groups else "0 as grp" }}, stored.*
from {{ stored }} as stored
{% if groups %}
left join {{ groups }} as numbered on
    {% for ours, (theirs, same_type) in matches.items() %}
    {{ "and " if not loop.first }}{{ "numbered." ~ ours ~ " is not distinct from (" ~ theirs ~ ")" if same_type else "cast(numbered." ~ ours ~ " as varchar) is not distinct from cast(" ~ theirs ~ " as varchar)" }}
    {% endfor %}
{% endif %}
