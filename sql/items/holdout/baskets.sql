{% from "items/macros.sql" import has_basket, identity %}
-- Whether each basket is held out{{ ": one is drawn from each run of five" if not by_test }}. Its draw picks the item to hide.
{# A number that looks random. It is arithmetic, not a hash, so that every engine draws the same. #}
{% macro drawn(number, salt) -%}
{% set mixed = "(((%s) * 48271 + %d) %% 2147483647)" % (number, (seed * 69621 + salt) % 2147483647) %}
{% set squared = "((%s * %s + 16807) %% 2147483647)" % (mixed, mixed) %}
({{ squared }} * {{ squared }} % 2147483647)
{%- endmacro %}
select
    {{ identity(lines) }},
    weight,
    {{ "is_test" if by_test else "number % 5 = " ~ drawn("number // 5", 1013904223) ~ " % 5" }} as is_held,
    {{ drawn("number", 1664525123) }} as draw
from (
    select
        {{ identity(lines) }},
        {{ "max(weight)" if lines.weighted else 1 }} as weight,
{% if by_test %}
        bool_or(is_test) as is_test,
{% endif %}
        cast(row_number() over (order by {{ lines.identity | join(" asc nulls last, ") }} asc) as bigint) - 1 as number
    from {{ lines }}
    where {{ has_basket(lines) }}
    group by {{ identity(lines) }}
) as numbered
