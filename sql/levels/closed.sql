-- Several generators may share a closure.
select row_number() over () as key, grp, items, cast(len(items) as integer) as length, count
from (select distinct grp, items, count from {{ closures }}) as closures
