-- Every node that a pattern could hold, and a bound on its count.
{% if members %}
select tally.grp, member.name, cast(sum(tally.lines) as bigint) as lines
from {{ tally }} as tally
join {{ members }} as member on member.item = tally.item
where tally.lines > 0
group by tally.grp, member.name
{% else %}
select grp, item as name, lines
from {{ tally }}
where item is not null and lines > 0
{% endif %}
