{# Rows whose last column, an amount, is made a numeric of at most 20 decimals. Money is no number until it is cast. #}
select
{% for name in others %}
    {{ name }},
{% endfor %}
    round(cast({{ amount }} as numeric), least(scale(cast({{ amount }} as numeric)), 20)) as {{ amount }}
from ({{ rows }}) as given
