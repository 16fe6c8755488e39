-- The best rule of each itemset.
{% set itemset %}
{% for lists in sides if lists %}{{ spell.sorted("list_concat(%s)" % lists | map("quote") | join(", ")) }}{{ ", " if not loop.last }}{% endfor %}
{% endset %}
select *
from (
    select *, row_number() over (partition by {% for name in groups %}{{ name | quote }}, {% endfor %}{{ itemset }} order by {{ order | order_by }}) as sqlmine_place
    from {{ rows }}
) as ranked
where sqlmine_place = 1
