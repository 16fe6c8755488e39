{% from "search/macros.sql" import reaches %}
{# What the templates of plain SQL share. They qualify each column, since ClickHouse would prefer an alias of its name. #}

{# A value as text that equals no other value's, whatever the collation. #}
{% macro exact(value) %}{{ spell.marked(spell.by_bytes(value)) }}{% endmacro %}

{# What tells apart two values that the column's collation takes for equal. #}
{% macro spelling(value) %}{{ spell.if_text(value, exact(value)) }}{% endmacro %}

{# The exact text by which a value is named and matched. It is NULL for an empty one. #}
{% macro filled(value) %}nullif({{ exact(spell.as_name(value)) }}, {{ spell.marked("''") }}){% endmacro %}

{# Some columns of the source as one text, with a space between those that are filled. #}
{% macro spaced(columns) -%}
{% if columns | length == 1 %}source.{{ columns[0] | quote }}{% else %}
substring({% for column in columns %}coalesce(' ' || {{ spell.unmarked(filled("source." ~ column | quote)) }}, ''){{ " || " if not loop.last }}{% endfor %}, 2)
{%- endif %}
{%- endmacro %}

{% macro starts_with(text, prefix) %}strpos({{ text }}, {{ prefix | literal }}) = 1{% endmacro %}

{% macro of(table, columns) %}{% for column in columns %}{{ table }}.{{ column }}{{ ", " if not loop.last }}{% endfor %}{% endmacro %}

{% macro same(one, other, columns) %}
{%- for column in columns %}{{ one }}.{{ column }} = {{ other }}.{{ column }}{{ " and " if not loop.last }}{% endfor -%}
{% endmacro %}

{% macro has_basket(lines) %}{% for cell in lines.basket_cells %}line.{{ cell }} is not null{{ " and " if not loop.last }}{% endfor %}{% endmacro %}

{# An aggregate: the number of baskets that some rows of a table stand for. #}
{% macro basket_count(lines, table) %}cast({{ "sum(%s.weight)" % table if lines.weighted else "count(*)" }} as bigint){% endmacro %}

{# Whether a count reaches the threshold, in a group of so many baskets. #}
{% macro is_frequent(count, total, threshold) -%}
{{ "%s >= %d" % (count, threshold.min_count) if threshold.min_count }}
{{- " and " if threshold.min_count and threshold.min_support }}
{{- reaches(count, total, threshold.min_support) if threshold.min_support }}
{%- endmacro %}

{# The first columns of a line, from a row of the source. #}
{% macro head(by, basket, weighted) -%}
{% if by %}
    dense_rank() over (order by {% for column in by %}{{ spelling("source." ~ column | quote) }}, source.{{ column | quote }}{{ ", " if not loop.last }}{% endfor %}) as grp,
{% endif %}
{% for column in by %}
    source.{{ column | quote }} as group_{{ loop.index }},
{% endfor %}
{% for column in basket %}
    source.{{ column | quote }} as basket_{{ loop.index }},
    {{ spelling("source." ~ column | quote) }} as basket_{{ loop.index }}_text,
{% endfor %}
{% if weighted %}
    source.sqlmine_weight as weight,
{% endif %}
{%- endmacro %}
