{% from "results/export/cells.sql" import item_names, sorted %}
-- Takes rules. Gives their AssociationRule elements. PMML requires a confidence, so a rule that never fires has 0.
select concat(
    '<AssociationRule',
{% for side, absent in sides.items() %}
    ' {{ side }}="', md5(to_json({{ item_names(side, absent) }})::varchar), '"',
{% endfor %}
    ' support="', coalesce(support, 0), '" confidence="', coalesce(confidence, 0),
    '" lift="' || if(isfinite(lift), lift, null), '"/>'
) as line
from {{ sorted(table, order) }}
