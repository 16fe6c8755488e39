-- How many one-hot cells are negative; then, for each column, a value that is neither plainly present nor absent.
select
    sum(len(list_filter([{{ numbered("state_{0}", states | length) | join(", ") }}], lambda state: state < 0))){% for state in states %},
    max(case when state_{{ loop.index0 }} is null then cast(cell_{{ loop.index0 }} as varchar) end)
{%- endfor %}

from (
    select
    {% for cell, state in states.items() %}
        {{ cell }} as cell_{{ loop.index0 }},
        {{ state | indent(8) }} as state_{{ loop.index0 }}{{ "," if not loop.last }}
    {% endfor %}
    from {{ source }}
) as states
