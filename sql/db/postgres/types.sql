-- For each column, its type or that of its members, and whether it is a list. Strings and enums are all "text".
select
    case when base.typcategory in ('S', 'E') then 'text' else cast(base.typname as text) end,
    declared.typcategory = 'A'
from unnest(cast(array{{ oids }} as oid[])) with ordinality as asked (oid, place)
join pg_type as declared on declared.oid = asked.oid
join pg_type as member on member.oid = case when declared.typcategory = 'A' then declared.typelem else declared.oid end
join pg_type as base on base.oid = case when member.typtype = 'd' then member.typbasetype else member.oid end
order by asked.place
