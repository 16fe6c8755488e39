-- Patterns as the events of entities, so that the counter can tell which patterns each of them holds.
select
    entity,
    cast(code // 2 as integer) as pattern,
    cast(sum(code & 1) over (partition by entity order by place asc) as integer) as position,
    (code & 1) = 0 as is_tied
from (select entity, place, codes[place] as code from (select *, {{ spell.series(1, "length") }} as place from {{ patterns }}) as placed) as members
