{% from "search/macros.sql" import ratio, settled %}
{% set t, b, T, B = "target_count", "baseline_count", "target_baskets", "baseline_baskets" %}
{% set excess = "(%s * %s - %s * %s)" % (t, B, b, T) %}
-- How the support of each itemset differs between the sides. z is the pooled two-proportion score.
with counted as (
    select named.grp, named.items, {{ "named.labels, " if labels }}named.length, named.count as target_count, counted.baseline_count, target_baskets, baseline_baskets
    from {{ named }} as named
    join {{ counted }} as counted on counted.key = named.key
    join {{ groups }} as sized on sized.grp = named.grp
)

select
    *,
    {{ ratio(t, T) }} as target_support,
    {{ ratio(b, B) }} as baseline_support,
    {{ ratio(excess, T ~ " * " ~ B) }} as difference,
    {{ ratio(t ~ " * " ~ B, b ~ " * " ~ T) }} as ratio,
    {{ settled(ratio(excess, "sqrt(cast(%s * %s as double) * ((%s + %s) * (%s + %s - %s - %s)) / (%s + %s))" % (T, B, t, b, T, B, t, b, T, B))) }} as z,
    -- Fisher's smaller tail is that of the rule from the itemset to the side on which it is commoner.
    case when {{ excess }} > 0 then {{ t }} else {{ b }} end as count,
    {{ t }} + {{ b }} as antecedent_count,
    case when {{ excess }} > 0 then {{ T }} else {{ B }} end as consequent_count,
    {{ T }} + {{ B }} as total_baskets
from counted
