{% from "items/ids.sql" import list_key %}
-- Itemsets with one count are in the order of their names. Of those that a row stands for, the first 2^{{ free }} have
-- a first run of its optional items, or else so long a run that there is room for only {{ free }} more.
{% set room = "least(len(ordered), %d - length)" % longest if longest else "len(ordered)" %}
{% set longest_run = "greatest(%s - %d, 0)" % (room, free) %}
{% set has_many = "len(optional_items) > %d" % free ~ (" and length < %d" % longest if longest else "") %}
with by_name as (
    select member.key, array_agg(member.id order by item.name asc) as ordered
    from (select key, unnest(optional_items) as id from {{ core }} where {{ has_many }}) as member
    join {{ items }} as item on item.id = member.id
    group by member.key
),

runs as (
    select core.*, by_name.ordered, {{ spell.series(0, longest_run) }} as run
    from {{ core }} as core
    join by_name on by_name.key = core.key
)

select key, grp, items, length, count, optional_items
from {{ core }}
where not ({{ has_many }})
union all
select
    xor(key, {{ list_key(ids, spell.first("ordered", "run")) }}),
    grp,
    list_concat(items, {{ spell.first("ordered", "run") }}),
    length + cast(run as integer),
    count,
    case when run = {{ longest_run }} then {{ spell.after("ordered", "run") }} else cast([] as integer[]) end
from runs
