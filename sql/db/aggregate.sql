-- A few statistics of a relation.
select {{ aggregates | join(", ") }}
from {{ relation }}
