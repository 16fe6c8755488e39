-- Several generators may share a closure.
select {{ spell.any_number() }} as key, grp, items, cast(len(items) as integer) as length, count
from (select distinct grp, items, count from {{ closures }}) as closures
