{% from "export/cells.sql" import item_names, sorted %}
-- Takes rules. Gives their AssociationRule elements.
select concat(
    '<AssociationRule',
{% for side, absent in sides.items() %}
    ' {{ side }}="', md5(to_json({{ item_names(side, absent) }})::varchar), '"',
{% endfor %}
    ' support="', support, '" confidence="', confidence, '" lift="' || lift, '"/>'
) as line
from {{ sorted(table, order) }}
