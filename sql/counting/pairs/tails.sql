{# Each item of each basket as `a`, with the items after it as `rest`. The lists are sorted. #}
{% macro tails(baskets, cutoff, anchor_limit) %}
select basket, a, items[after:] as rest
from (
    select basket, items, unnest(items) as a, {{ spell.series(2, "len(items)") }} as after
    from {{ baskets }}
{% if cutoff is not none %}
    where len(items) <= {{ cutoff }}
{% endif %}
) as lines
where after is not null{{ " and a < " ~ anchor_limit if anchor_limit }}
{% endmacro %}
