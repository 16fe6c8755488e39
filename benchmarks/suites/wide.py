"""Inputs and options that nothing was tuned to, once each: in Python, and as a whole process from the command line."""

from benchmarks.cases import LINES, Case, Line, at, sqlmine

_RULES = at(50, 0.5)
_RECORDS = {"table": "sales", "attributes": "*", "min_support": "3%", "min_confidence": 0.5}
_OVERLAPPING = {"attributes": [f"number_{number}" for number in range(10)], "merge": "overlapping", "max_len": 2}
_LISTS = {"table": "lists", "min_count": 50, "min_confidence": 0.5}
_ITEMSETS = LINES | {"command": "itemsets", "min_count": 50}
_SPARSE = LINES | {"min_support": "0.1%", "min_confidence": 0.5, "min_count": 10}
_MANY = at(2, 0.01)

_INPUTS = {
    **dict.fromkeys(["text keys", "UUID keys", "shuffled rows", "repeated lines", "200,000 items"], _SPARSE),
    **dict.fromkeys(["huge baskets", "view over Parquet"], _SPARSE),
    "dense data": _SPARSE | {"min_support": "8%"},
    "wide attributes": _RECORDS,
}
_OPTIONS = {
    "rules": _RULES,
    "no threshold": LINES,
    "--where": _RULES | {"where": "store < 25"},
    "--item-list": _LISTS | {"item_list": "items"},
    "--words": _LISTS | {"words": "text"},
    "--one-hot": _LISTS | {"one_hot": [f"has_{number}" for number in range(100)]},
    "--taxonomy": at(500, 0.5, taxonomy="products", levels="item,category,department", max_len=3),
    "--max-absent": at(500, 0.5, max_absent=1, max_len=2),
    "--measures all": _RULES | {"measures": "all", "having": "phi > 0.2"},
    "--containing": _RULES | {"containing": "1"},
    "--consequent": _RULES | {"consequent": "1", "exclude": "0"},
    "--top": LINES | {"top": 100, "sort_by": "count"},
    "--non-redundant": _RULES | {"non_redundant": True, "one_per_itemset": True},
    "--significance": _RULES | {"significance": 0.05},
    "--by": at(10, 0.5, by="store"),
    "--label": _RULES | {"label": "name", "labels": "products"},
    "--value": _RULES | {"value": "price"},
    "--sample": at(500, 0.5, sample=0.2),
    "--sql, --keep-steps": at(200, 0.5, sql="steps.sql", keep_steps="steps", replace=True),
    "itemsets": _ITEMSETS,
    "itemsets --measures all": _ITEMSETS | {"measures": "all"},
    "itemsets --min-jaccard": _ITEMSETS | {"min_jaccard": 0.05},
    **{f"itemsets --only {kind}": _ITEMSETS | {"only": kind} for kind in ("closed", "maximal", "generators")},
    "profile": LINES | {"command": "profile"},
    "baskets": LINES | {"command": "baskets", "antecedent": "0", "consequent": "1"},
}
_WITH_STORED_RULES = {
    **{command: LINES | {"command": command, "rules": "rules"} for command in ("recommend", "evaluate")},
    "report": {"command": "report", "table": "rules", "output": "report.html", "into": None},
}
_OUTPUTS = {
    "--format csv": {"format": "csv"},
    **{f"--output .{kind}": {"output": f"rules.{kind}"} for kind in ("csv", "jsonl", "parquet", "html", "pmml")},
}


def _both(name, data, options, stored=None):
    python, process = sqlmine("Python", options, cap=60), sqlmine("command line", options, task="process", cap=60)
    return Case(name, data, [Line(python, [process], same="into" not in options)], 1, stored)


def _many(name, options, task="process"):
    line = Line(sqlmine(name, _MANY | options, task=task, cap=120))
    return Case(f"ten million rules, {name}", "ten_million_rules", [line], runs=1)


CASES = [
    *(
        _both(f"{name}, {size}", f"{name}, {size}", each)
        for name, each in _INPUTS.items()
        for size in ("small", "large")
    ),
    _both("--merge overlapping", "wide attributes, small", _RECORDS | _OVERLAPPING),
    *(_both(name, "shapes", options) for name, options in _OPTIONS.items()),
    *(_both(name, "shapes", options, _RULES) for name, options in _WITH_STORED_RULES.items()),
    _many("--into", {}),
    _many("in Python", {"into": None}, "python"),
    *(_many(name, options | {"into": None}) for name, options in _OUTPUTS.items()),
]
