-- Takes JSON cells. For each list of numbers as text, gives whether its type would fail to hold one of them.
select
{% for texts, type, is_column in lists %}
    bool_or(len(list_filter(
        {{ texts }},
    {% if type == "bigint" %}
        lambda number: number is not null and try_cast(number as bigint) is null
    {% else %}
        lambda number: regexp_full_match(number, '-?\d{16,}{{ "|NaN" if is_column }}')
    {% endif %}
    )) > 0){{ "," if not loop.last }}
{% endfor %}
from (
{{ rows }}
)
