"""Each command as a Python function. Its keywords are the command's options; see docs/options.md."""

import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

import duckdb

from sqlmine.delivery import run
from sqlmine.engines.duckdb import DuckDB
from sqlmine.errors import InputError, RunError
from sqlmine.options import DEFAULTS, options_of, parse
from sqlmine.output.atomic import atomic_path
from sqlmine.quoting import literal
from sqlmine.result import Result
from sqlmine.shop import build_shop

PURPOSES = {
    "rules": "Find association rules.",
    "itemsets": "Find frequent itemsets.",
    "profile": "Show basket sizes, the commonest items, and what each support would keep.",
    "recommend": "Offer each basket its best items, by stored rules.",
    "evaluate": "Recount stored rules on other data.",
    "baskets": "List the baskets in which a rule holds or fails.",
    "report": "Write a stored result as an HTML report, or in another format.",
}
DEMO_FILE = "demo.duckdb"
DEMO_TABLE = "order_lines"
DEMO_OPTIONS = {"basket": "order_id", "item": "product", "min_support": "1%", "min_confidence": "0.5"}
_DEMO_MARK = "The made-up shop of sqlmine demo"


class Command(Protocol):
    def __call__(self, database: Any, table: str | None = None, **options: Any) -> Result: ...


def _command(name: str) -> Command:
    def command(database: Any, table: str | None = None, **options: Any) -> Result:
        if name == "report":
            table = options.pop("rules", table)
        checked = parse(name, options)
        if name == "report" and isinstance(database, Result) and checked.output:
            database.save(checked.output, replace=checked.replace)
            return database
        result = run(database, table, checked)
        if checked.trace:
            print(result.summary.trace(), file=sys.stderr)
        return result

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


def build_demo() -> None:
    """An earlier demo is kept, with whatever was stored in it. Any other file of that name is left alone."""
    if Path(DEMO_FILE).exists():
        engine = DuckDB.open(DEMO_FILE)
        try:
            existing = engine.find((DEMO_TABLE,))
        finally:
            engine.close()
        if not existing or existing.comment != _DEMO_MARK:
            raise InputError(f"{DEMO_FILE} exists, and is not the demo shop. Run the demo in another folder.")
        return
    try:
        with atomic_path(Path(DEMO_FILE), replace=False) as temporary, duckdb.connect() as connection:
            connection.execute(
                f"attach {literal(str(temporary))} as demo (type duckdb, storage_version 'v1.0.0'); use demo"
            )
            build_shop(connection)
            connection.execute(f"comment on table {DEMO_TABLE} is {literal(_DEMO_MARK)}; checkpoint demo")
    except (OSError, duckdb.IOException) as error:
        raise RunError(f"Could not write {DEMO_FILE}: {error}") from error
