-- Several steps as one.
{% for relation in relations %}
select * from {{ relation }}{{ " union all" if not loop.last }}
{% endfor %}
