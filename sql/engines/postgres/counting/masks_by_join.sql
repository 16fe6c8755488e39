{# The rows come nearly in this order, so sorting is cheap, while a hash table of every basket and root would spill. #}
{% with projection = "(select * from " ~ projection ~ " order by basket, space) as sorted" %}
{% include "counting/masks_by_join.sql" %}
{% endwith %}
