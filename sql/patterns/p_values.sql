{# ln(x!) - (x ln x - x): exact for small x, and by Stirling's series to 11 digits for the rest. #}
{% macro stirling_rest(x, small) -%}
case
    when {{ x }} >= {{ small | length }}
        then ln(6.283185307179586e0 * {{ x }}) / 2 + (1 - (1 - 2e0 / (7 * {{ x }} * {{ x }})) / (30 * {{ x }} * {{ x }})) / (12 * {{ x }})
    {% for rest in small %}when {{ x }} = {{ loop.index0 }} then {{ "%.17e" | format(rest) }} {% endfor %}

end
{%- endmacro %}
-- Fisher's exact test, one-sided, once for each distinct set of counts.
-- The sum starts at the observed table and runs away from the mean, so its terms fall. Below the mean it takes the
-- other tail, with the columns swapped, and gives the complement.
with tables as (
    select distinct count, antecedent_count, consequent_count, total_baskets, count * total_baskets <= antecedent_count * consequent_count as other_tail
    from {{ rules }}
),

oriented as (
    select
        *,
        cast(case when other_tail then antecedent_count - count + 1 else count end as double) as n,
        cast(antecedent_count as double) as a,
        cast(case when other_tail then total_baskets - consequent_count else consequent_count end as double) as c,
        cast(total_baskets as double) as total
    from tables
),

-- Terms fall at least as fast as their first ratio, and vanish within nine standard deviations.
sized as (
    select
        *,
        least(
            least(a, c) - n + 1,
            12 + 9 * sqrt(a * c * (total - a) * (total - c) / (total * total * total)),
            1 + 34 / greatest(ln((n + 1) * (total - a - c + n + 1) / greatest((a - n) * (c - n), 1e-9)), 1e-9)
        ) as terms,
        {% for margin in ["a", "c", "(total - a)", "(total - c)"] %}{{ stirling_rest(margin, small) | indent(8) }} + {% endfor %}- {{ stirling_rest("total", small) | indent(8) }} as margins
    from oriented
    where n <= least(a, c)
),

blocks as (
    select *, n + {{ block }} * number as x
    from (select *, {{ spell.series(0, "cast(floor((terms - 1) / %d) as integer)" % block) }} as number from sized) as numbered
),

-- A block is its first term, from logarithms, times a nest of the ratios of each term to the one before.
terms as (
    select
        count, antecedent_count, consequent_count, total_baskets, number,
        margins
{% for cell, row, column in [("x", "a", "c"), ("(a - x)", "a", "(total - c)"), ("(c - x)", "(total - a)", "c"), ("(total - a - c + x)", "(total - a)", "(total - c)")] %}
            - case when {{ cell }} > 0 then {{ cell }} * ln({{ cell }} * total / ({{ row }} * {{ column }})) else 0 end
            - {{ stirling_rest(cell, small) | indent(12) }}
{% endfor %}
        as first_term,
        1{% for step in range(block - 1) %} + (a - x - {{ step }}) * (c - x - {{ step }}) / ((x + {{ step + 1 }}) * (total - a - c + x + {{ step + 1 }})) * (1{% endfor %}{{ ")" * (block - 1) }} as nest
    from blocks
),

-- Blocks are added as whole numbers, relative to the first, so that every run gives the same digits.
tails as (
    select count, antecedent_count, consequent_count, total_baskets, highest + ln(cast(sum(cast(exp(greatest(first_term - highest, -100)) * nest * 1e14 as bigint)) as double) / 1e14) as ln_tail
    from (select *, max(first_term) over (partition by count, antecedent_count, consequent_count, total_baskets) as highest from terms) as scaled
    group by count, antecedent_count, consequent_count, total_baskets, highest
)

select
    count, antecedent_count, consequent_count, total_baskets,
    case
        when ln_tail is null or ln_tail < -708 then case when other_tail then 1e0 else 0e0 end
        when other_tail then 1 - exp(ln_tail)
        else least(exp(ln_tail), 1e0)
    end as p_value
from tables
left join tails using (count, antecedent_count, consequent_count, total_baskets)
