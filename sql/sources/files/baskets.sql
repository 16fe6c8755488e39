-- Takes split lines, and gives their items, without those that mean NULL.
select {{ "list_filter(items, lambda item: item not in %s) as items" % (nulls | literal) if nulls else "items" }}
from (
{{ rows }}
)
