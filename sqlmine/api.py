"""Each command as a Python function. Its keywords are the command's options; see docs/options.md."""

import inspect
from collections.abc import Callable
from typing import Any, Protocol

from sqlmine.delivery import run
from sqlmine.errors import InputError
from sqlmine.input.frames import BASKETS_COLUMN, is_list_of_baskets
from sqlmine.options import DEFAULTS, SHAPES, options_of, parse
from sqlmine.result import Result
from sqlmine.shop import DEMO_FILE, DEMO_OPTIONS, DEMO_TABLE, build_demo

PURPOSES = {
    "rules": "Find association rules.",
    "itemsets": "Find frequent itemsets.",
    "profile": "Show basket sizes, the commonest items, and what each support would keep.",
    "recommend": "Offer each basket its best items, by stored rules.",
    "evaluate": "Recount stored rules on other data.",
    "baskets": "List the baskets in which a rule holds or fails.",
    "report": "Write a stored result as an HTML report, or in another format.",
}


class Command(Protocol):
    def __call__(self, database: Any, table: str | None = None, **options: Any) -> Result: ...


def _command(name: str) -> Command:
    def command(database: Any, table: str | None = None, **options: Any) -> Result:
        if name == "report":
            table = options.pop("rules", table)
        checked = parse(name, options)
        if is_list_of_baskets(database) and name != "report" and not checked.item_list:
            if checked.given.keys() & SHAPES:
                raise InputError("A list of lists or sets is baskets as it stands. Leave out the shape options.")
            checked = parse(name, options | {"item_list": BASKETS_COLUMN})
        if name == "report" and isinstance(database, Result) and checked.output:
            database.save(checked.output, replace=checked.replace)
            return database
        return run(database, table, checked)

    _document(command, name)
    return command


def _document(function: Callable[..., Result], name: str) -> None:
    """Give help() and a notebook's completion the options."""
    signature, options = inspect.signature(function), options_of(name)
    keywords = [inspect.Parameter(each, inspect.Parameter.KEYWORD_ONLY, default=DEFAULTS[each]) for each in options]
    function.__name__ = function.__qualname__ = name
    function.__doc__ = "\n".join([PURPOSES[name], "", *(f"{each}: {option.help}" for each, option in options.items())])
    function.__signature__ = signature.replace(parameters=[*list(signature.parameters.values())[:2], *keywords])  # type: ignore[attr-defined]


rules = _command("rules")
itemsets = _command("itemsets")
profile = _command("profile")
recommend = _command("recommend")
evaluate = _command("evaluate")
baskets = _command("baskets")
report = _command("report")


def demo() -> Result:
    """Build a made-up shop in demo.duckdb, and mine it."""
    build_demo()
    return rules(DEMO_FILE, DEMO_TABLE, **DEMO_OPTIONS)
