{% from "results/export/cells.sql" import as_xml, item_names, rule_sides, sorted %}
-- Takes rules or itemsets. Gives their Itemset elements. The id of a rule's side is its digest, so rules need no join.
select concat(
    '<Itemset id="', id, '" numberOfItems="', len(names), '" support="' || support, '">',
    array_to_string(list_transform(names, lambda name: '<ItemRef itemRef="' || {{ as_xml("name") }} || '"/>'), ''),
    '</Itemset>'
) as line
from (
{% if is_rules %}
    select md5(side.names) as id, side.names::json::varchar[] as names, null::double as support
    from {{ sorted(rule_sides(table, sides), [("names", false)]) }} as side
{% else %}
    select row_number() over () as id, {{ item_names("items", sides["items"]) }} as names, support
    from {{ sorted(table, order) }}
{% endif %}
)
