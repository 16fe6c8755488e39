"""PostgreSQL and Spark, on this machine. Memory is the client's. A peer is stopped after ten minutes, or --cap."""

from benchmarks.cases import LINES, ONE, PUBLIC, Case, Job, Line, at, sqlmine

_TASKS = {"PostgreSQL": "postgres.rules", "Spark": "spark.rules"}
_RETAIL, _MILLION, _SMALL = at(89, 0.5) | ONE, at(500, 0.5) | ONE, at(50, 0.5) | ONE


def _beside_duckdb(engine, name, data, options, **targets):
    line = Line(Job(engine, _TASKS[engine], options, cap=1800), [sqlmine("DuckDB", options)], same=True, **targets)
    return Case(f"{engine}, {name}", data, [line], runs=1)


def _beside_fpgrowth(name, data, options, runs=1):
    ours, peer = Job("Spark", "spark.rules", options, cap=1800), Job("FPGrowth", "spark.fpgrowth", options)
    return Case(f"FPGrowth, {name}", data, [Line(ours, [peer], same=True, faster=2)], runs)


_TRANSFORM = Job("FPGrowthModel.transform", "spark.transform", _SMALL)
_RECOMMENDING = [
    sqlmine("DuckDB", LINES | {"command": "recommend", "rules": "rules"}),
    Job("Spark", "spark.recommend", _SMALL),
]

CASES = [
    *(
        _beside_duckdb(engine, name, *PUBLIC[name])
        for engine in _TASKS
        for name in ("retail 89", "chess 2300", "online_retail 130")
    ),
    _beside_duckdb("PostgreSQL", "10M rows", "sales_10m", _MILLION, slower=25, megabytes=200),
    _beside_fpgrowth("retail 89", "retail", _RETAIL),
    _beside_fpgrowth("retail 89, second run", "retail", _RETAIL | {"warm": True}, runs=3),
    _beside_fpgrowth("10M rows", "sales_10m", _MILLION),
    Case("recommend, 1M rows", "sales_1m", [Line(job, [_TRANSFORM], faster=10) for job in _RECOMMENDING], 1, _SMALL),
]
