-- The patterns of a level that a longer one holds{{ ", with the same count" if only == "closed" }}.
select distinct {{ level.length }} as length, part.id
from {{ holders }} as holder
join {{ patterns }} as whole on whole.entity = holder.entity and whole.length > {{ level.length }}
join {{ level }} as part on part.id = holder.pattern{{ " and part.count = whole.count" if only == "closed" }}
