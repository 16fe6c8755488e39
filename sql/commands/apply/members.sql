{% from "items/ids.sql" import is_absent %}
-- The rules' items as ids.
select member.rule_id, member.grp, member.is_antecedent, member.is_absent, member.item, member.name, item.id + cast(member.is_absent as integer) as id
from {{ members }} as member
join {{ items }} as item on item.name = member.name and item.grp = member.grp{{ " and not " ~ is_absent("item.id") if ids.absent }}
