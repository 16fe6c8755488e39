-- The best {{ keep }} of the rows with each {{ of_each }}.
select {{ columns | join(", ") }}
from (select *, row_number() over (partition by {{ of_each }} order by {{ order | order_by }}) as rank from {{ patterns }}) as ranked
where rank <= {{ keep }}
