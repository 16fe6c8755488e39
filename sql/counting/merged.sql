{% from "items/ids.sql" import basket_count %}
-- Equal baskets become one, whose weight is their number.
select {{ spell.any_number() }} - 1 as basket, *
from (
    select grp, commons, signature, {{ basket_count(baskets) }} as weight, {{ "min(items)" if by_mask else "list_sort(items)" }} as items
    from {{ baskets.table }}
    group by grp, commons, signature{{ ", list_sort(items)" if not by_mask }}
    order by grp
) as merged
