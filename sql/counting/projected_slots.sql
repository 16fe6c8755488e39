{% from "counting/macros.sql" import address %}
{% from "pairs/macros.sql" import in_long_baskets %}
-- Tree projection: the baskets that hold a root are numbered afresh, and that number is their bit under that root.
with occurrences as (
    select basket, a, b
{% if pairs %}
    from {{ pairs.occurrences }} as occurrence
{% else %}
    from (
        select basket, a, unnest(items) as b
        from (select basket, items, unnest(items) as a from {{ baskets }}) as line
        where a in (select space from {{ wanted }})
    ) as occurrence
{% endif %}
    semi join {{ wanted }} as wanted
        on {{ address("wanted.space", "wanted.item", id_limit) }} = {{ address("a", "b", id_limit) }}
{% if pairs and pairs.long %}
    union all
    {{ in_long_baskets("(select space as a, item as b from " ~ wanted ~ ")", pairs.long) | trim | indent }}
{% endif %}
)

select a as space, b as item, basket, dense_rank() over (partition by a order by basket) - 1 as slot
from occurrences
