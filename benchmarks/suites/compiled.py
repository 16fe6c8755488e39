"""The SQL of `sqlmine compile` on DuckDB: up to length 4 beside the tuned path, and pairs beside a self-join."""

from benchmarks.cases import PUBLIC, Case, Job, Line, at, sqlmine

_SPARSE = {name: PUBLIC[name] for name in ("retail 89", "journey 30", "online_retail 130", "T10I4D100K 50")}
_SETTINGS = _SPARSE | {"10M rows": ("sales_10m", at(500, 0.5)), "journey x 10": ("journey_x10", at(300, 0.3))}


def _longer(name, data, options):
    tuned = sqlmine("sqlmine rules", options)
    forms = {"script": options, "--one-query": options | {"one_query": True}}
    lines = [Line(Job(form, "plain.compiled", each), [tuned], slower=5) for form, each in forms.items()]
    return Case(f"length 4, {name}", data, lines)


def _pairs(name, data, options):
    script, by_hand = Job("script", "plain.compiled", options), Job("self-join", "plain.self_join", options)
    return Case(f"length 2, {name}", data, [Line(script, [by_hand], slower=1)])


CASES = [
    *(_longer(name, data, options | {"max_len": 4}) for name, (data, options) in _SETTINGS.items()),
    *(_pairs(name, data, options | {"max_len": 2}) for name, (data, options) in _SETTINGS.items()),
]
