-- A row for each item of each rule, with the name that it has in this data.
select rule_id, grp, is_antecedent, is_absent, item, {{ name }} as name
from (
{% for list in lists %}
    select
        rule_id,
        grp,
        {{ list.startswith("antecedent") | literal }} as is_antecedent,
        {{ list.endswith("absent") | literal }} as is_absent,
        unnest({{ list }}) as item
    from {{ rules }}
    {{ "union all" if not loop.last }}
{% endfor %}
) as members
where grp is not null
