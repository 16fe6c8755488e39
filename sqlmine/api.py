"""Each command as a Python function. Its keywords are the command's options; see docs/options.md."""

import inspect
from collections.abc import Callable, Mapping
from os import PathLike
from typing import Any, Literal, ParamSpec, TypeVar, Unpack

from sqlmine.commands import keywords, shop
from sqlmine.commands.delivery import run
from sqlmine.commands.options import DEFAULTS, help_of, options_of, parse
from sqlmine.results.result import Result

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")
TableName = str | PathLike[str] | None


def _listing_keywords(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """An editor reads the keywords from their types. This gives them to help() and to a notebook's completion too."""
    signature, names = inspect.signature(function), options_of(function.__name__)
    own = [each for each in signature.parameters.values() if each.kind is not each.VAR_KEYWORD]
    listed = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=DEFAULTS[name]) for name in names]
    about = inspect.cleandoc(function.__doc__ or "")
    function.__doc__ = "\n".join([about, "", *(f"{name}: {help_of(name, function.__name__)}" for name in names)])
    function.__signature__ = signature.replace(parameters=own + listed)  # type: ignore[attr-defined]
    return function


def _run(command: str, database: Any, table: TableName, options: Mapping[str, Any]) -> Result:
    return run(database, table, parse(command, options))


@_listing_keywords
def rules(database: Any, table: TableName = None, **options: Unpack[keywords.RulesKeywords]) -> Result:
    """Find association rules.

    Each row is a rule, with the columns `antecedent`, `consequent`, `count`, `support`, `confidence`, `lift`,
    `antecedent_count`, `consequent_count` and `total_baskets`. By default, the highest lift comes first.
    """
    return _run("rules", database, table, options)


@_listing_keywords
def itemsets(database: Any, table: TableName = None, **options: Unpack[keywords.ItemsetsKeywords]) -> Result:
    """Find frequent itemsets.

    Each row is an itemset, with the columns `items`, `length`, `count`, `support` and `total_baskets`. By default, the
    highest count comes first.
    """
    return _run("itemsets", database, table, options)


@_listing_keywords
def substitutes(database: Any, table: TableName = None, **options: Unpack[keywords.SubstitutesKeywords]) -> Result:
    """Find the items that are bought instead of each other.

    Each row is a pair of frequent `items` whose `count` is below the `expected_count` for baskets of their sizes, with
    its `adjusted_lift` and `z`. By default, the lowest `z` comes first.
    """
    return _run("substitutes", database, table, options)


@_listing_keywords
def compare(database: Any, table: TableName = None, **options: Unpack[keywords.CompareKeywords]) -> Result:
    """Find what rose or fell between two periods, stores or segments.

    Give one side as `target=`. Each row is an itemset, with the columns `items`, `length`, `target_count`,
    `baseline_count`, `target_support`, `baseline_support`, `difference`, `ratio`, `z`, `p_adjusted`, `target_baskets`
    and `baseline_baskets`. By default, the `z` that is furthest from 0 comes first.
    """
    return _run("compare", database, table, options)


@_listing_keywords
def sequences(database: Any, table: TableName = None, **options: Unpack[keywords.SequencesKeywords]) -> Result:
    """Find what comes next, in click logs and in customers' histories.

    Give `entity=`, `time=` and `item=`. Each row is a `pattern` such as `cable + phone → case`, with the columns
    `items`, `steps`, `length`, `count`, `support`, `confidence`, `lift` and `total_entities`. By default, the highest
    count comes first.
    """
    return _run("sequences", database, table, options)


@_listing_keywords
def profile(database: Any, table: TableName = None, **options: Unpack[keywords.ProfileKeywords]) -> Result:
    """Show basket sizes, the commonest items, and what each support would keep.

    Each row is a minimum `support`, with the `count` that it comes to and the numbers of `items` and `pairs` that
    reach it. Print the result to see the basket sizes and the commonest items too.
    """
    return _run("profile", database, table, options)


@_listing_keywords
def recommend(database: Any, table: TableName = None, **options: Unpack[keywords.RecommendKeywords]) -> Result:
    """Offer each basket its best items.

    It mines the rules for that, unless you give stored ones as `rules=`. Each row is an item that a basket lacks, with
    the basket's own columns, `item`, `rank`, and the `confidence`, `lift` and `antecedent` of its best rule.
    """
    return _run("recommend", database, table, options)


@_listing_keywords
def backtest(database: Any, table: TableName = None, **options: Unpack[keywords.BacktestKeywords]) -> Result:
    """Test the offers of recommend on held-out baskets, beside offering the best sellers.

    Each row is a `method`, with the `baskets` that had an item hidden, those that were `offered` anything, the `hits`
    that were offered the hidden item, and the `hit_rate`.
    """
    return _run("backtest", database, table, options)


@_listing_keywords
def evaluate(database: Any, table: TableName = None, **options: Unpack[keywords.EvaluateKeywords]) -> Result:
    """Recount stored rules on other data.

    Give the rules as `rules=`. Each row is a rule with its new counts and measures. The stored ones are in
    `previous_count`, `previous_support`, `previous_confidence` and `previous_lift`.
    """
    return _run("evaluate", database, table, options)


@_listing_keywords
def baskets(database: Any, table: TableName = None, **options: Unpack[keywords.BasketsKeywords]) -> Result:
    """List the baskets in which a rule holds or fails.

    Give the rule as `antecedent=` and `consequent=`. Each row is a basket that contains the antecedent, with the
    basket's own columns and `holds`, which says whether it contains the consequent too.
    """
    return _run("baskets", database, table, options)


@_listing_keywords
def report(
    database: Any, table: TableName = None, *, rules: TableName = None, **options: Unpack[keywords.ReportKeywords]
) -> Result:
    """Write a stored result as an HTML report, or in another format.

    Give a database and the table of a stored result in it, as `table` or `rules=`. A saved file or a `Result` is
    given by itself. `output=` is required, and its extension chooses the format.
    """
    checked = parse("report", options)
    if isinstance(database, Result) and "output" in checked.given:
        database.save(checked.given["output"], replace="replace" in checked.given)
        return database
    return run(database, rules or table, checked)


@_listing_keywords
def compile(
    kind: Literal["rules", "itemsets"], table: str | None = None, **options: Unpack[keywords.CompileKeywords]
) -> str:
    """Write plain SQL that mines rules or itemsets, without opening a database.

    It returns the text: a script, one query, or the files of the dbt models one after another.
    """
    from sqlmine.commands.compiling import compile_sql

    return compile_sql(kind, table, options).text


def demo() -> Result:
    """Build a made-up shop in demo.duckdb, and mine it.

    The file is in the current folder, and the result holds rules about the shop's order lines.
    """
    shop.build_demo()
    return _run("rules", shop.DEMO_FILE, shop.DEMO_TABLE, shop.DEMO_OPTIONS)
