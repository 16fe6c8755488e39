{# What a pattern has at a position once the item at `dropped` is gone. If that one started a step, the next one does. #}
{% macro item_without(row, position, dropped) -%}
{% if position < dropped %}{{ row }}.item_{{ position }}
{%- elif position > dropped %}{{ row }}.item_{{ position + 1 }}
{%- else %}({{ row }}.item_{{ position + 1 }} | ({{ row }}.item_{{ position }} & 1)){% endif %}
{%- endmacro %}
