-- An item's ancestors are the cells of its own rows. There is no closure: real tables reuse a name under several parents.
select node, node as ancestor from {{ rows }} where false
{% for level in levels %}
union all
select node, {{ level }} from {{ rows }} where {{ level }} is not null
{% endfor %}
