{% from "plain/macros.sql" import of %}
-- The itemsets that were joined to make a candidate.
select {{ of("candidate", candidates.items[:-1]) }}
from {{ candidates }} as candidate
union
select {{ of("candidate", candidates.items[:-2] + [candidates.last]) }}
from {{ candidates }} as candidate
