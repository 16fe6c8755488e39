-- The pairs of two steps whose counts are known, or are at least this.
select item.grp, pair.sure as count
from {{ pairs }} as pair
join {{ items }} as item on item.id = pair.a
where pair.sure > 0{{ " and pair.a <> pair.b" if no_repeats }}
