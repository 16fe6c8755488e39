"""The command `compile`, which opens no database."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sqlmine.commands.options import OPTIONS, Options, command_line, is_given, options_of, parse
from sqlmine.db.dialects import dialect_called
from sqlmine.db.draft import Draft
from sqlmine.db.steps import comment
from sqlmine.model import values
from sqlmine.model.errors import InputError, LimitError
from sqlmine.model.formats import is_data_file
from sqlmine.model.kinds import ITEMSETS, NO_FORMULA, RULES, ResultKind
from sqlmine.model.specs import Form, InputSpec, Output, Ranking, RuleFilter, SearchSpec
from sqlmine.model.version import __version__
from sqlmine.model.words import flag
from sqlmine.patterns.wanted import Wanted, wanted_of
from sqlmine.plain import dbt, forms
from sqlmine.plain.baskets import read_baskets
from sqlmine.plain.patterns import Patterns
from sqlmine.plain.search import frequent_levels
from sqlmine.results.sql_files import write_folder, write_text
from sqlmine.sources import user_sql
from sqlmine.sources.tables import table_names

DEFAULT_LENGTH, MOST_LENGTH = 3, 12
_KINDS = {kind.name: kind for kind in (RULES, ITEMSETS)}
_IN_A_QUERY = "Give --query a SELECT with a row for each item of a basket, and use --basket and --item."
_WAYS_OUT = {
    **dict.fromkeys(["item_list", "separator", "basket_per_line", "words", "one_hot", "present"], _IN_A_QUERY),
    **dict.fromkeys(["delimiter", "encoding", "null", "sheet", "no_header"], "Load the file into a table first."),
    **dict.fromkeys(["child", "parent"], "Give the taxonomy a column for each level, and use --levels."),
    **dict.fromkeys(["min_jaccard", "min_collective_strength"], "Filter by that measure with --having."),
    **dict.fromkeys(["counting", "traversal", "memory_limit", "threads"], "The engine plans the SQL. Leave it out."),
    **dict.fromkeys(["format", "sql"], "The SQL is printed, or written by --output FILE.sql."),
    "keep_steps": "Leave out the end of the script, which drops the steps.",
}
_ABOUT = {
    "antecedent": "The items on the left side of the rule.",
    "consequent": "The items on the right side of the rule.",
    "items": "The items of the itemset.",
    "length": "The number of items.",
    "count": "The number of baskets that hold all the items.",
    "support": "The share of the baskets that hold all the items.",
    "confidence": "Of the baskets that hold the antecedent, the share that hold the consequent too.",
    "lift": "The confidence, divided by the share of all baskets that hold the consequent.",
    "antecedent_count": "The number of baskets that hold the antecedent.",
    "consequent_count": "The number of baskets that hold the consequent.",
    "total_baskets": "The number of baskets in the data, or in the group.",
}


@dataclass(frozen=True)
class Compiled:
    """`note` says where the text was written, if it was."""

    text: str
    note: str = ""


def compile_sql(command: str, table: str | None, keywords: Mapping[str, Any]) -> Compiled:
    if command not in _KINDS:
        raise InputError(f"compile takes rules or itemsets first, not {command!r}.")
    _refuse_others(command, keywords)
    options, kind = parse("compile", keywords), _KINDS[command]
    spec, form, output = options.spec(InputSpec), options.spec(Form), options.spec(Output)
    search = options.spec(SearchSpec, rule_filter=options.spec(RuleFilter) if kind is RULES else None)
    draft, longest = Draft(dialect_called(form.dialect)), search.bounds.longest or DEFAULT_LENGTH
    _check_input(table, spec, options)
    _check_search(search, longest, draft)
    into = output.into or "_".join([*(table_names(table, draft.dialect.name)[0][-1:] if table else ()), command])
    _check_output(into, table, options, draft.dialect.name)

    ranking, baskets = options.spec(Ranking), read_baskets(draft, table, spec, search)
    levels = frequent_levels(draft, baskets, longest)
    patterns = Patterns(draft, baskets, levels, search, ranking, _wanted(kind, ranking))
    for name in (each for each in spec.shape.by if each.lower() in patterns.columns):
        raise InputError(f"The result has its own column {name!r}. Rename yours with --query 'SELECT … AS other'.")
    header = _header(command_line("compile", [command, *filter(None, [table])], options.given), patterns)
    if form.dbt:
        about = {name: _about(name) for name in patterns.columns}
        filled = [name for name in about if name in _ABOUT or name.endswith("_1")]
        files = dbt.models(draft, patterns.result(), into, header, about, filled)
        write_folder(Path(form.dbt), files, mark=dbt.MARK, step_mark=dbt.step_mark(into), replace=output.replace)
        return Compiled("\n".join(files.values()), f"Written to {form.dbt}: {len(files) - 1} models and {into}.yml.")
    if form.one_query:
        sql = forms.one_query(draft, patterns.result())
    else:
        sql = forms.script(draft, patterns.result(), into, [*spec.shape.by, *patterns.columns], replace=output.replace)
    text = f"{comment(header)}\n{sql}"
    if output.output:
        write_text(Path(output.output), text, replace=output.replace)
    return Compiled(text, f"Written to {output.output}." * bool(output.output))


def _refuse_others(command: str, keywords: Mapping[str, Any]) -> None:
    for name in (name for name, value in keywords.items() if name in OPTIONS and is_given(name, value)):
        if name not in options_of(command) and name not in ("dialect", "one_query", "dbt"):
            raise InputError(f"{flag(name)} has no meaning for {command}.")
        if name not in options_of("compile"):
            way_out = _WAYS_OUT.get(name, f"Leave it out, or run sqlmine {command} on the database.")
            raise InputError(f"{flag(name)} cannot be compiled. {way_out}")


def _check_input(table: str | None, spec: InputSpec, options: Options) -> None:
    shape, tables = spec.shape, [table, spec.hierarchy.taxonomy, spec.labelling.labels]
    is_named = [
        isinstance(each, str) and not (is_data_file(each) or each.endswith(".duckdb"))
        for each in tables
        if each is not None
    ]
    for wrong, message in [
        (
            not all(is_named),
            "compile opens no database and no file. Name tables, as they are called where the SQL runs.",
        ),
        (bool(table) == bool(spec.user_sql.query), "Give either TABLE or --query."),
        (not shape, "Say what a basket and an item are: --basket COLS --item COL, or --attributes COLS."),
        (shape.item and not shape.is_lines, f"--item with several columns cannot be compiled. {_IN_A_QUERY}"),
        (shape.item and not shape.basket, "--item COL needs --basket COLS."),
        ({*shape.item} & {*shape.basket}, "A column cannot be both the basket and the item."),
        ("*" in shape.attributes, "--attributes '*' cannot be compiled, as no database is opened. List the columns."),
        (
            options.given.get("merge", "none") != "none",
            f"--merge {spec.binning.merge} cannot be compiled, as it depends on the data. Give edges with --bins.",
        ),
    ]:
        if wrong:
            raise InputError(message)


def _check_search(search: SearchSpec, longest: int, draft: Draft) -> None:
    lift, digits = search.rule_filter and search.rule_filter.min_lift, draft.dialect.lift_digits
    if not search.support:
        raise InputError("compile needs a threshold, as it sees no data. Give --min-support or --min-count.")
    if search.rule_filter and longest == 1:
        raise InputError("A rule has at least two items, so --max-len 1 gives none.")
    if longest > MOST_LENGTH:
        raise LimitError(f"Compiled SQL has steps for each length, up to {MOST_LENGTH}. Lower --max-len.")
    if lift and max(lift.as_integer_ratio()) > 10**digits:
        raise LimitError(
            f"On {draft.dialect.name}, --min-lift has at most {digits} digits. Give a fraction such as 4/3."
        )


def _check_output(into: str, table: str | None, options: Options, dialect: str) -> None:
    given, spec = options.given, options.spec(InputSpec)
    read = [table, spec.hierarchy.taxonomy, spec.labelling.labels, *user_sql.names_in(spec.user_sql, dialect)]
    for wrong, message in [
        ({"one_query", "dbt"} <= given.keys(), "Give --one-query or --dbt, not both."),
        ({"one_query", "into"} <= given.keys(), "--one-query is a SELECT, which stores nothing. Leave out --into."),
        ({"output", "dbt"} <= given.keys(), "--dbt writes a folder. Leave out --output."),
        (not given.get("output", ".sql").lower().endswith(".sql"), "compile writes SQL, so --output ends in .sql."),
        (
            "one_query" not in given and any(_may_be_one(into, each, dialect) for each in filter(None, read)),
            f"{into!r} is an input of this run, and is never overwritten. Choose another name for --into.",
        ),
    ]:
        if wrong:
            raise InputError(message)


def _may_be_one(one: str, other: str, dialect: str) -> bool:
    """Whether two names could mean the same table, under some search path."""
    parts = (reversed(table_names(name, dialect)[0]) for name in (one, other))
    return all(a.casefold() == b.casefold() for a, b in zip(*parts, strict=False))


def _wanted(kind: ResultKind, ranking: Ranking) -> Wanted:
    if "all" in map(str.lower, ranking.measures):
        ranking = replace(ranking, measures=tuple(name for name in kind.measures if name not in NO_FORMULA))
    wanted = wanted_of(kind, ranking)
    for name in wanted.used & {*NO_FORMULA}:
        raise InputError(
            f"{name} is no closed formula, so it cannot be compiled. Use another measure, or sqlmine rules."
        )
    if ranking.having and {*kind.sides} & {
        *map(str.lower, user_sql.expression(ranking.having, "--having", "duckdb").columns)
    }:
        raise InputError("A compiled --having sees the measures, and no lists. To name items, use --containing.")
    return wanted


def _header(command: str, patterns: Patterns) -> str:
    wanted, threshold = patterns.spec.rule_filter, patterns.baskets.threshold
    limits: dict[str, Any] = {"support": threshold.min_support, "count": threshold.min_count}
    limits |= {"confidence": wanted.min_confidence, "lift": wanted.min_lift} if wanted else {}
    spelled = [f"{name} {values.spell(limit)}" for name, limit in limits.items() if limit]
    return (
        f"{dbt.MARK} {__version__}, for {patterns.draft.dialect.name}. To write it again, run:\n  {command}\n"
        f"Thresholds, which are inclusive: {', '.join(spelled)}.\n"
        f"Maximum length: {len(patterns.levels)} items. Longer {patterns.kind.name} are not searched."
    )


def _about(column: str) -> str:
    if member := re.fullmatch(r"(\w+)_(\d+)", column):
        whole = "itemset" if member[1] == "item" else member[1]
        return f"Item {member[2]} of the {whole}, in the order of their names, or NULL if it has fewer."
    return _ABOUT.get(column) or ("The labels of the items." if "labels" in column else f"The measure {column}.")
