-- Takes a JSON Lines file. Gives its keys and their types. One line of each shape is merged, which bounds the memory.
select count(*) as shapes, json_group_structure(json) as structure
from (select min(json) as json from {{ lines }} group by json_structure(json) order by 1)
