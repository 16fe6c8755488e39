-- Whether a column differs in every row. Plain whole numbers must also count up, with few gaps.
select
    count(*) >= {{ fewest }} and count(distinct {{ cell }}) = count(*)
{% if counts_up %}
    and cast(max({{ cell }}) as double) - cast(min({{ cell }}) as double) < count(*) * 1.1
{% endif %}
from {{ records }}
