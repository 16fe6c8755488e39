-- How the nodes spell "column=", if any starts so. The column's letter case need not match.
select max(left(cast(name as varchar), {{ prefix | length }}))
from {{ nodes }}
where lower(left(cast(name as varchar), {{ prefix | length }})) = lower({{ prefix | literal }})
