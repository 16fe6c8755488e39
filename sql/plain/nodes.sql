{% from "plain/macros.sql" import starts_with %}
{% set label = "case when labelled.name = tally.name then labelled.label else tally.name end" %}
-- Each item, with what the options say of it.
select
    tally.grp,
    tally.item,
    tally.item_text,
    tally.name,
{% if labels %}
    {{ spell.unmarked(label) }} as label,
{% endif %}
{% for option, named in flags.items() %}
    case
    {% for prefix in named.prefixes %}
        when {{ starts_with("tally.name", prefix) }} then 1
    {% endfor %}
    {% for item in named.items %}
        when tally.name = {{ spell.marked(item | literal) }} then 1
        {% if labels %}
        when trim({{ spell.unmarked(label) }}) = {{ item.strip() | literal }}
            and max(case when tally.name = {{ spell.marked(item | literal) }} then 1 else 0 end) over () = 0 then 1
        {% endif %}
    {% endfor %}
        else 0
    end as is_{{ option }},
{% endfor %}
{% if binned %}
    -- A column whose numbers all lie in one range says nothing.
    case
    {% for prefix in binned %}
        {% set name = "case when %s then tally.name end" % starts_with("tally.name", prefix) %}
        when {{ starts_with("tally.name", prefix) }} and min({{ name }}) over () = max({{ name }}) over () then 1
    {% endfor %}
        else 0
    end as is_only_range,
{% endif %}
    tally.line_count
from {{ tally }} as tally
{% if labels %}
left join {{ labels }} as labelled on labelled.name = tally.name
{% endif %}
