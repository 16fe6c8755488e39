"""Exact association-rule mining that runs as SQL where the data lives."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sqlmine.model.errors import InputError, Interrupted, LimitError, RunError, SqlmineError
from sqlmine.model.version import __version__

if TYPE_CHECKING:
    from sqlmine.api import (
        backtest,
        baskets,
        compare,
        compile,
        demo,
        evaluate,
        itemsets,
        profile,
        recommend,
        report,
        rules,
        sequences,
        substitutes,
    )
    from sqlmine.model.summary import Summary
    from sqlmine.results.result import Result

__all__ = [
    "InputError",
    "Interrupted",
    "LimitError",
    "Result",
    "RunError",
    "SqlmineError",
    "Summary",
    "__version__",
    "backtest",
    "baskets",
    "compare",
    "compile",
    "demo",
    "evaluate",
    "itemsets",
    "profile",
    "recommend",
    "report",
    "rules",
    "sequences",
    "substitutes",
]


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """The functions are imported on first use, so that the command line can take over Ctrl-C before that."""
        if name not in __all__:
            raise AttributeError(f"module 'sqlmine' has no attribute {name!r}")
        return getattr(import_module("sqlmine.model.summary" if name == "Summary" else "sqlmine.api"), name)
