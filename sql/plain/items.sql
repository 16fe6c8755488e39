{% from "plain/macros.sql" import is_frequent, starts_with %}
{% set id = "row_number() over (order by node.line_count, node.grp, node.item_text, node.item)" %}
-- Items: give an id to each one that could be frequent, rarest first, which keeps the joins small.
-- Its place is its position in the order of their names.
select
    cast({{ id }} as integer) as id,
    cast(row_number() over (order by node.grp, node.item_text, node.item) as integer) as place,
{% if attributes %}
    -- The items of one column are a family, of which an itemset holds at most one.
    case
    {% for prefix in attributes %}
        when {{ starts_with("node.name", prefix) }} then -{{ loop.index }}
    {% endfor %}
        else {{ id }}
    end as family,
{% elif restricted %}
    {{ id }} as family,
{% endif %}
{% for column in ["grp", "item", "item_text", "name"] + ["label"] * labelled %}
    node.{{ column }},
{% endfor %}
{% for flag in flags if flag != "exclude" %}
    node.is_{{ flag }},
{% endfor %}
    sized.total
from {{ nodes }} as node
join {{ groups }} as sized on sized.grp = node.grp
where {{ is_frequent("node.line_count", "sized.total", threshold) }}
{% if "exclude" in flags %}
    and node.is_exclude = 0
{% endif %}
{% if "antecedent" in flags and "consequent" in flags %}
    and node.is_antecedent + node.is_consequent > 0
{% endif %}
{% if binned %}
    and node.is_only_range = 0
{% endif %}
