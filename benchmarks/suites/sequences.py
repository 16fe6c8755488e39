"""`sqlmine sequences` beside the PrefixSpan of rusket and of Spark, with gaps, and larger than memory."""

from benchmarks.cases import CAPPED, Case, Job, Line, sqlmine


def _at(count, **options):
    log = {"command": "sequences", "table": "sales", "entity": "tid", "time": "time", "item": "item"}
    return log | {"min_count": count} | options


def _beside_rusket(name, data, count, faster, gap):
    plain, peer = sqlmine("sqlmine", _at(count)), Job("rusket", "prefixspan.rusket", _at(count))
    gapped = sqlmine(f"--max-gap {gap}", _at(count, max_gap=gap))
    return Case(name, data, [Line(plain, [peer], faster=faster), Line(gapped, [plain], slower=3)])


def _on_spark(name, data, count):
    ours, peer = Job("Spark", "prefixspan.ours_on_spark", _at(count)), Job("PrefixSpan", "prefixspan.spark", _at(count))
    return Case(name, data, [Line(ours, [peer], faster=2)], runs=1)


_PAIRS = _at(60, max_len=2, max_step_len=1)
_PURCHASES = [sqlmine("--max-gap 14d", _PAIRS | {"max_gap": "14d"}), sqlmine("no gap", _PAIRS)]
_CRAWLED = {"no gap": _at(50), "--max-gap 1800": _at(50, max_gap=1800)}

CASES = [
    _beside_rusket("10M events", "events_10m", 500, faster=4, gap=3),
    _beside_rusket("leviathan 117", "leviathan", 117, faster=0.4, gap=10),
    Case("online_retail 60", "purchases", [Line(_PURCHASES[0], _PURCHASES[1:], slower=3)]),
    Case(
        "1M events and a crawler", "crawled",
        [Line(sqlmine(name, each), [sqlmine("without", each, data="events_1m")]) for name, each in _CRAWLED.items()],
    ),
    Case("100M events, 2GB", "events_100m", [Line(sqlmine("sqlmine", _at(5000) | CAPPED), megabytes=3072)], runs=1),
    _on_spark("Spark, 10M events", "events_10m", 500),
]  # fmt: skip
