-- How many lists there are of each length{{ ", and the highest weight among them" if weighted }}.
select len(items), count(*), {{ "max(weight)" if weighted else 1 }}
from {{ lists }}
group by len(items)
