-- Two nodes that stand in one row never meet in a pattern.
select node, node as other from {{ rows }} where false
{% for upper in levels %}
    {% for lower in ["node"] + levels[:loop.index0] %}
union
select {{ lower }}, {{ upper }} from {{ rows }}
    {% endfor %}
{% endfor %}
