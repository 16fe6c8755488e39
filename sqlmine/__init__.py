"""Exact association-rule mining that runs as SQL where the data lives."""

from sqlmine.api import baskets, demo, evaluate, itemsets, profile, recommend, report, rules
from sqlmine.errors import InputError, Interrupted, LimitError, RunError, SqlmineError
from sqlmine.result import Result
from sqlmine.version import __version__

__all__ = [
    "InputError",
    "Interrupted",
    "LimitError",
    "Result",
    "RunError",
    "SqlmineError",
    "__version__",
    "baskets",
    "demo",
    "evaluate",
    "itemsets",
    "profile",
    "recommend",
    "report",
    "rules",
]
