{# Each measure of a rule, from n baskets with both sides, a with the antecedent, c with the consequent and N in all.
   Products of two counts are exact integers; longer ones are doubles. #}
{% from "search/macros.sql" import ratio %}
{% set n, a, c, N = "count", "antecedent_count", "consequent_count", "total_baskets" %}
{% macro sql(formula) %}{{ formula.format(n=n, a=a, c=c, N=N, excess="({n} * {N} - {a} * {c})".format(n=n, a=a, c=c, N=N)) }}{% endmacro %}
{% macro over(part, whole) %}{{ ratio(sql(part), sql(whole)) }}{% endmacro %}
{% set spread = "cast({a} * ({N} - {a}) as double) * cast({c} * ({N} - {c}) as double)" %}

{% macro support() %}{{ over("{n}", "{N}") }}{% endmacro %}
{% macro confidence() %}{{ over("{n}", "{a}") }}{% endmacro %}
{% macro lift() %}{{ over("{n} * {N}", "{a} * {c}") }}{% endmacro %}
{% macro antecedent_support() %}{{ over("{a}", "{N}") }}{% endmacro %}
{% macro consequent_support() %}{{ over("{c}", "{N}") }}{% endmacro %}
{% macro reverse_confidence() %}{{ over("{n}", "{c}") }}{% endmacro %}
{% macro leverage() %}{{ over("{excess}", "{N} * {N}") }}{% endmacro %}
{% macro conviction() %}{{ over("{a} * ({N} - {c})", "{N} * ({a} - {n})") }}{% endmacro %}
{% macro certainty() %}{{ over("{excess}", "{a} * ({N} - {c})") }}{% endmacro %}
{% macro zhang() %}{{ over("{excess}", "greatest({n} * ({N} - {a}), {a} * ({c} - {n}))") }}{% endmacro %}
{% macro phi() %}{{ over("{excess}", "sqrt(" ~ spread ~ ")") }}{% endmacro %}
{% macro chi_square() %}{{ over("cast({excess} as double) * {excess} * {N}", spread) }}{% endmacro %}
{% macro odds_ratio() %}{{ over("{n} * ({N} - {a} - {c} + {n})", "({a} - {n}) * ({c} - {n})") }}{% endmacro %}
{% macro all_confidence() %}{{ over("{n}", "greatest({a}, {c}) * least({a}, {c}, 1)") }}{% endmacro %}
{% macro max_confidence() %}{{ over("{n}", "least({a}, {c})") }}{% endmacro %}
{% macro kulczynski() %}{{ over("cast({n} as double) * ({a} + {c})", "2 * cast({a} * {c} as double)") }}{% endmacro %}
{% macro cosine() %}{{ over("{n}", "sqrt(cast({a} * {c} as double))") }}{% endmacro %}
{% macro jaccard() %}{{ over("{n}", "{a} + {c} - {n}") }}{% endmacro %}
{% macro imbalance() %}{{ over("abs({a} - {c})", "{a} + {c} - {n}") }}{% endmacro %}
{% macro collective_strength() %}
{{ over(
    "cast({N} - {a} - {c} + 2 * {n} as double) * ({a} * ({N} - {c}) + {c} * ({N} - {a}))",
    "cast({a} + {c} - 2 * {n} as double) * ({a} * {c} + ({N} - {a}) * ({N} - {c}))"
) }}
{% endmacro %}
