{% from "items/ids.sql" import is_absent %}
{% from "search/macros.sql" import reaches %}
-- For each prefix, how many of its extensions together lose too few baskets to make it rare, and how many of those
-- also lose too few to break the confidence; and the number of prefixes with each such pair of figures.
with extensions as (
    select child.parent, child.{{ level.last }} as item, parent_count as before, parent_count - count as lost, min_count
    from {{ level }} as child
{% if baskets.ids.absent %}
    where not {{ is_absent("child." ~ level.last) }}
{% endif %}
),

{% if baskets.restricted %}
-- Keep only extensions that may all meet: the best of each family, with no conflicting one before it.
ranked as (
    select extension.*, row_number() over (partition by extension.parent, item.family order by extension.lost asc) as rank
    from extensions as extension
    join {{ baskets.items }} as item on item.id = extension.item
    {% if baskets.conflicts %}
    anti join (
        select earlier.parent, conflicting.b
        from extensions as earlier
        join {{ baskets.conflicts }} as conflicting on conflicting.a = earlier.item
    ) as barred on barred.parent = extension.parent and barred.b = extension.item
    {% endif %}
),

{% endif %}
remaining as (
    select parent, before, min_count, before - sum(lost) over (partition by parent order by lost asc, item asc) as sure
    from {{ "ranked where rank = 1" if baskets.restricted else "extensions" }}
),

free as (
    select parent, count(*) as frequent, count(case when {{ reaches("sure", "before", confidence) }} then 1 end) as confident
    from remaining
    where sure >= min_count
    group by parent
)

{% if level.implied %}
-- An inherited item loses no basket.
select frequent + coalesce(len(inherited), 0), confident + coalesce(len(inherited), 0), count(*)
from free
left join {{ level.implied }} as implied on implied.parent = free.parent
group by 1, 2
{% else %}
select frequent, confident, count(*)
from free
group by 1, 2
{% endif %}
