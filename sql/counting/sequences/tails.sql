-- The ends that a candidate may finish at, each with its `link`, and its last item.
select found.*, wanted.link, wanted.code
from {{ ends }} as found
join {{ links }} as wanted on wanted.pattern = found.pattern
