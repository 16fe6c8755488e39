{% from "plain/macros.sql" import filled, of %}
-- The binning view: a line for each cell of a record, as column=value or as the range that holds its number.
{% for attribute in attributes %}
{% set cell = "record." ~ attribute.cell %}
select
    {{ of("record", lines.carried) }},
    {% if attribute.bins %}
    case
        when {{ cell }} is null{{ " or lower(cast(%s as varchar)) = 'nan'" % cell if attribute.is_number }} then null
        {% for bin in attribute.bins %}
        {{ "when %s < %s then" % (spell.as_written(cell) if attribute.is_number and "." in bin.edge else cell, bin.edge) if bin.edge else "else" }}
            {% if attribute.is_number %}
            case when is_whole.{{ attribute.cell }} = 1 then {{ bin.whole_name | literal }} else {{ bin.name | literal }} end
            {% else %}
            {{ bin.name | literal }}
            {% endif %}
        {% endfor %}
    end as item
    {% else %}
    {{ (attribute.name ~ "=") | literal }} || {{ spell.unmarked(filled(cell)) }} as item
    {% endif %}
from {{ records }} as record
    {% if attribute.is_number %}
cross join {{ integers }} as is_whole
    {% endif %}
{{ "union all" if not loop.last }}
{% endfor %}
