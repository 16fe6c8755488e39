-- The rows of each query in turn, with their columns matched by name.
{% for query in queries %}
select * from (
{{ query }}
)
{{ "union all by name" if not loop.last }}
{% endfor %}
