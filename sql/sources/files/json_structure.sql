-- Takes JSON records. Gives their keys and types, with the keys of the first record first.
-- One record of each shape is merged, which bounds the memory.
with examples as (
    (select 0 as turn, json from ({{ records }}) limit 1)
    union all
    select 1 as turn, min(json) as json from ({{ records }}) group by json_structure(json)
)
select json_structure('[' || string_agg(json, ',' order by turn, json) || ']') -> 0 as structure
from examples
