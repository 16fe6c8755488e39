{% from "items/ids.sql" import common_bit, of_group, signature_bit %}
{# Expressions on `lines`, a Lines of sqlmine/items/shapes.py. #}

{# The columns that tell one basket from another. #}
{% macro identity(lines, table=none) %}
{%- for column in lines.identity %}{{ table ~ "." if table }}{{ column }}{{ ", " if not loop.last }}{% endfor -%}
{% endmacro %}

{% macro has_basket(lines) %}{{ lines.basket_cells | join(" is not null and ") }} is not null{% endmacro %}

{% macro same_basket(lines, one, other) %}
{%- for column in lines.identity %}{{ one }}.{{ column }} = {{ other }}.{{ column }}{{ " and " if not loop.last }}{% endfor -%}
{% endmacro %}

{# Whether a line belongs to a basket of this slice. Every slice tests every line, so this is one hash and no division. #}
{% macro in_slice(lines, slice, slices) %}
{{- has_basket(lines) }}
{%- if slices > 1 %} and (hash({{ lines.basket_cells | join(", ") }}) & {{ 2 ** 40 - 1 }}) between {{ 2 ** 40 * slice // slices }} and {{ 2 ** 40 * (slice + 1) // slices - 1 }}{% endif -%}
{% endmacro %}

{# The columns of a basket beside its items. Its draw, from 0 to 2^30 - 1, depends on its identity and the seed alone. #}
{% macro basket_head(lines, coding, first) -%}
{{ spell.any_number() }} - 1 + {{ first }} as basket,
    {{ "grp" if lines.by else "0 as grp" }},
{% if coding.keeps_columns %}
    {{ lines.basket_cells | join(", ") }},
{% endif %}
{% if coding.sample_seed is not none %}
    hash(hash({{ identity(lines) }}, {{ coding.sample_seed }})) & {{ 2 ** 30 - 1 }} as draw,
{% endif %}
{% if lines.weighted %}
    weight,
{% endif %}
    commons,
    signature
{%- endmacro %}

{# The aggregates that a basket has beside its items, from its `code`s. #}
{% macro masks(lines, code) -%}
{{ "max(weight) as weight, " if lines.weighted }}coalesce(bit_or({{ common_bit(code ~ ".common") }}), 0) as commons,
        coalesce(bit_or(case when {{ code }}.common is null then {{ signature_bit(code ~ ".id") }} end), 0) as signature
{%- endmacro %}

{# The count that a Coding's threshold comes to, in the group `grp` of `total` baskets.
   Counts `in_step` are of a `whole_total`, and come to the same share of this one. #}
{% macro min_count(coding, in_step=none) -%}
{% if in_step %}
greatest((total * {{ of_group(in_step, "grp") }} + whole_total - 1) // greatest(whole_total, 1), {{ coding.min_count }})
{%- elif coding.min_support %}
    {% set above, below = coding.min_support.as_integer_ratio() %}
greatest(cast({{ spell.large_quotient("cast(total as hugeint) * %d + %d" % (above, below - 1), below) }} as bigint), {{ coding.min_count }})
{%- else %}
cast({{ of_group(coding.min_count, "grp") }} as bigint)
{%- endif %}
{%- endmacro %}

{# An aggregate: the number of lines that some rows stand for. #}
{% macro line_count(lines, counted="1") -%}
{% if lines.weighted %}cast(coalesce(sum(case when {{ counted }} is not null then weight end), 0) as bigint){% else %}count({{ counted }}){% endif %}
{%- endmacro %}
