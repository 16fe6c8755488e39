{% from "results/export/cells.sql" import as_xml, rule_sides %}
-- Takes rules or itemsets. Gives a PMML document up to its first item.
with model as (
    select concat(
        '<AssociationModel functionName="associationRules" algorithmName="apriori"',
        ' numberOfTransactions="', {{ metadata["baskets"] | literal }},
        '" minimumSupport="', least(coalesce({{ min_support | literal }}::double, min(support), 0), 1),
        '" numberOfItems="', {{ metadata["items"] | literal }},
{% if is_rules %}
        '" minimumConfidence="', coalesce({{ min_confidence | literal }}::double, min(coalesce(confidence, 0)), 0),
        '" numberOfItemsets="', (select count(*) from {{ rule_sides(table, sides) }}),
        '" numberOfRules="', count(*), '">'
{% else %}
        '" minimumConfidence="0" numberOfItemsets="', count(*), '" numberOfRules="0">'
{% endif %}
    ) as tag
    from {{ table }}
)

select concat_ws(
    chr(10),
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<PMML xmlns="http://www.dmg.org/PMML-4_4" version="4.4">',
    '<Header>',
    '<Extension extender="sqlmine" name="metadata" value="' || {{ as_xml(metadata_json | literal) }} || '"/>',
    '<Application name="sqlmine" version="' || {{ as_xml(metadata["version"] | literal) }} || '"/>',
    '</Header>',
    '<DataDictionary numberOfFields="2">',
    '<DataField name="transaction" optype="categorical" dataType="string"/>',
    '<DataField name="item" optype="categorical" dataType="string"/>',
    '</DataDictionary>',
    tag,
    '<MiningSchema>',
    '<MiningField name="transaction" usageType="group"/>',
    '<MiningField name="item" usageType="active"/>',
    '</MiningSchema>'
) as line
from model
