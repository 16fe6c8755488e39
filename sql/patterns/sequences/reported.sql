-- The patterns of a level that the run reports.
select *
from {{ level }}
where id in (select id from {{ patterns }} where length = {{ level.length }})
