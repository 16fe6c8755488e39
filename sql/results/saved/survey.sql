-- Takes the text cells of a saved result. Gives for each column a cell that does not fit it, and what decides its type.
select
{% for column in columns %}
    {% set cell = column.cell %}
    {
    {% if column.header in known %}
        misfit: min({{ cell }}) filter (try_cast({{ cell }} as {{ known[column.header] }}) is null),
        is_filled: false
    {% elif column.role == "member" %}
        misfit: null,
        {% for type in item_types %}
        "{{ type }}": bool_and({{ "to_json" if is_json }}(try_cast({{ cell }} as {{ type }}))::varchar is not distinct from {{ cell }}),
        {% endfor %}
        is_filled: count({{ cell }}) > 0
    {% elif column.role in ("items", "list") %}
        misfit: min(coalesce({{ cell }}, '')) filter (
            not coalesce(json_valid({{ cell }}) and {{ cell }} ^@ '[', {{ column.role == "list" }})
        ),
        has_text: bool_or(contains({{ cell }}, '"')),
        has_flags: bool_or(regexp_matches({{ cell }}, 'true|false')),
        has_fractions: bool_or(regexp_matches({{ cell }}, '[0-9][.eE]')),
        has_numbers: bool_or(regexp_matches({{ cell }}, '[0-9]')),
        is_huge: bool_or(regexp_matches({{ cell }}, '[0-9]{19}')),
        {% set numbers = "regexp_extract_all(" ~ cell ~ ", '[-+.0-9eE]+')" %}
        {% set scales = "list_transform(" ~ numbers ~ ", lambda n: length(regexp_extract(n, '[.]([0-9]+)$', 1)))" %}
        {% set if_numbers = "case when contains(" ~ cell ~ ", '.') and not contains(" ~ cell ~ ", '\"') then" %}
        scales: [min({{ if_numbers }} list_min({{ scales }}) end), max({{ if_numbers }} list_max({{ scales }}) end)],
        has_decimals: bool_or(
            {{ if_numbers }} len(list_filter({{ numbers }}, lambda n: to_json(try_cast(n as double))::varchar <> n)) > 0 end
        )
    {% elif column.role == "count" %}
        {# 20.0 is twenty, but 20.000 may be twenty thousand. #}
        misfit: min({{ cell }}) filter (not regexp_full_match({{ cell }}, '[-+]?[0-9]{1,38}(\.00?)?')),
        is_huge: bool_or(try_cast({{ cell }} as bigint) is null and {{ cell }} is not null)
    {% elif column.role == "amount" %}
        misfit: min({{ cell }}) filter (try_cast({{ cell }} as double) is null),
        is_plain: bool_and(regexp_full_match({{ cell }}, '-?[0-9.]+')),
        digits: max(length(ltrim(split_part({{ cell }}, '.', 1), '-0'))),
        min_scale: min(length(split_part({{ cell }}, '.', 2))) filter ({{ cell }} is not null),
        max_scale: max(length(split_part({{ cell }}, '.', 2)))
    {% elif column.role == "measure" %}
        misfit: min({{ cell }}) filter (coalesce(isnan(try_cast({{ cell }} as double)), true))
    {% else %}
        misfit: min({{ cell }}) filter (try_cast({{ cell }} as {{ plain_types[column.role] }}) is null)
    {% endif %}
    }{{ "," if not loop.last }}
{% endfor %}
from ({{ cells }})
