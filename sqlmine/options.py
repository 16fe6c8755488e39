"""Every option, declared once. The command line, the Python keywords and docs/options.md are made from this table."""

import csv
import io
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any

from sqlmine import values
from sqlmine.errors import InputError, nearest

RULES, ITEMSETS = ("rules",), ("itemsets",)
MINING = RULES + ITEMSETS
APPLYING = ("recommend", "evaluate", "baskets")
READING = (*MINING, "profile", *APPLYING)
EVERY = (*READING, "report")
EXPANDING = (*MINING, "profile", "baskets")
LABELLED = (*EXPANDING, "recommend")

SHAPES = ("item", "item_list", "basket_per_line", "attributes", "words", "one_hot")


@dataclass(frozen=True)
class Option:
    """How one option is read and documented. `needs` lists options of which one must be given with it."""

    section: str
    commands: tuple[str, ...]
    read: values.Reader
    metavar: str
    help: str
    needs: tuple[str, ...]


@dataclass(frozen=True)
class _Section:
    title: str
    commands: tuple[str, ...]

    def __call__(
        self,
        read: values.Reader,
        metavar: str,
        help: str,
        default: Any = None,
        *,
        commands: tuple[str, ...] = (),
        needs: tuple[str, ...] = (),
    ) -> Any:
        option = Option(self.title, commands or self.commands, read, metavar, help, needs)
        return field(default=default, metadata={"option": option})


_source = _Section("Source", READING)
_shape = _Section("Shape", READING)
_threshold = _Section("Thresholds", MINING)
_question = _Section("Items", MINING)
_filter = _Section("Measures and filters", MINING)
_taxonomy = _Section("Taxonomies", READING)
_numbers = _Section("Numbers", EXPANDING)
_stored = _Section("Stored rules", APPLYING)
_search = _Section("Search", MINING)
_output = _Section("Output", READING)

_COUNT = values.whole(1)


@dataclass(frozen=True)
class Options:
    """The checked options of one call."""

    command: str
    given: Mapping[str, Any]

    query: str | None = _source(values.text, "SQL", "Read this SELECT in place of TABLE.")
    where: str | None = _source(values.text, "EXPR", "Read only the rows that meet this condition.")
    delimiter: str | None = _source(values.text, "TEXT", "What separates the columns of a text file.")
    encoding: str | None = _source(values.text, "NAME", "A text file's encoding if it is not UTF-8, such as cp1252.")
    null: tuple[str, ...] = _source(values.repeated, "TEXT", "This cell of a text file or workbook is NULL.", ())
    sheet: str | None = _source(values.text, "NAME", "The sheet of a workbook to read.")
    no_header: bool = _source(values.flag, "", "The file has no header: its columns are column0, column1, …", False)

    basket: tuple[str, ...] = _shape(values.names, "COLS", "The columns that identify a basket.", ())
    item: tuple[str, ...] = _shape(
        values.names, "COLS", "The item of each line; with several columns or '*', a row is a basket.", ()
    )
    item_list: str | None = _shape(values.text, "COL", "A row is a basket: a list, or text split on --separator.")
    basket_per_line: bool = _shape(values.flag, "", "Each line of a file without a header is a basket.", False)
    separator: str | None = _shape(
        values.text, "TEXT", "What separates items, if not a comma.", needs=("item_list", "basket_per_line")
    )
    attributes: tuple[str, ...] = _shape(
        values.names, "COLS", "A row is a record whose items are column=value; '*' is every column.", ()
    )
    words: str | None = _shape(values.text, "COL", "A row is a document whose items are its lower-cased words.")
    one_hot: tuple[str, ...] = _shape(values.names, "COLS", "A row is a basket, and each column an item; or '*'.", ())
    present: str | None = _shape(values.scalar, "VALUE", "The one cell value that means present.", needs=("one_hot",))
    by: tuple[str, ...] = _shape(values.names, "COLS", "Treat each group of these columns on its own.", ())

    min_support: Fraction | None = _threshold(
        values.support,
        "SHARE",
        "The least share of baskets, as 0.01 or 1%. Found from the data if neither this nor --min-count is given.",
    )
    min_count: int | None = _threshold(_COUNT, "N", "The least number of baskets. With --by, 10.")
    min_confidence: Fraction = _threshold(
        values.share, "SHARE", "The least confidence of a rule.", Fraction(1, 10), commands=RULES
    )
    min_lift: Fraction | None = _threshold(values.number, "NUMBER", "The least lift of a rule.", commands=RULES)
    max_len: int | None = _threshold(_COUNT, "N", "The most items in an itemset or a whole rule.")
    max_antecedent: int | None = _threshold(_COUNT, "N", "The most items on a rule's left side.", commands=RULES)
    max_consequent: int | None = _threshold(_COUNT, "N", "The most items on a rule's right side.", commands=RULES)
    max_rows: int = _threshold(_COUNT, "N", "Refuse a run with more itemsets or rules than this.", 50_000_000)

    antecedent: tuple[str, ...] = _question(
        values.repeated, "ITEM", "The left side holds only these.", (), commands=(*RULES, "baskets")
    )
    consequent: tuple[str, ...] = _question(
        values.repeated, "ITEM", "The right side holds only these.", (), commands=(*RULES, "baskets")
    )
    antecedent_absent: tuple[str, ...] = _question(
        values.repeated, "ITEM", "An item that the left side lacks.", (), commands=("baskets",)
    )
    consequent_absent: tuple[str, ...] = _question(
        values.repeated, "ITEM", "An item that the right side lacks.", (), commands=("baskets",)
    )
    containing: tuple[str, ...] = _question(values.repeated, "ITEM", "A pattern holds at least one of these.", ())
    exclude: tuple[str, ...] = _question(values.repeated, "ITEM", "No pattern holds these.", ())
    max_absent: int = _question(values.whole(0), "N", "Let a pattern say of up to N items that they are absent.", 0)
    label: str | None = _question(values.text, "COL", "Show each item's commonest label.", commands=LABELLED)
    labels: Any = _question(
        values.anything, "TABLE", "The table that holds --label, by item.", commands=LABELLED, needs=("label",)
    )

    measures: tuple[str, ...] = _filter(
        values.names, "NAMES", "Add these measures, or all.", (), commands=(*MINING, "evaluate")
    )
    value: str | None = _filter(values.text, "EXPR", "Add the sum of this over the pattern's lines and baskets.")
    sort_by: str | None = _filter(
        values.text, "MEASURE", "Order by this, best first; or add :asc or :desc.", commands=(*MINING, "evaluate")
    )
    having: str | None = _filter(values.text, "EXPR", "Keep rows that meet this, such as 'phi > 0.2 and count >= 30'.")
    top: int | None = _filter(
        _COUNT, "K", "Keep the K best rows of each group, or of each basket (5).", commands=(*MINING, "recommend")
    )
    one_per_itemset: bool = _filter(values.flag, "", "Keep the best rule of each itemset.", False, commands=RULES)
    non_redundant: bool = _filter(
        values.flag, "", "Drop a rule that a shorter one matches or beats.", False, commands=RULES
    )
    significance: Fraction | None = _filter(
        values.positive_share, "SHARE", "Keep rules whose adjusted p-value is at most this.", commands=RULES
    )
    only: str | None = _filter(
        values.choice("closed", "maximal", "generators"),
        "KIND",
        "Keep only closed itemsets, maximal ones or generators.",
        commands=ITEMSETS,
    )
    min_jaccard: Fraction | None = _filter(values.share, "SHARE", "The least Jaccard measure.", commands=ITEMSETS)
    min_collective_strength: Fraction | None = _filter(
        values.number, "NUMBER", "The least collective strength of an itemset and its subsets.", commands=ITEMSETS
    )

    taxonomy: Any = _taxonomy(values.anything, "TABLE", "Add each item's ancestors.", needs=("levels", "child"))
    levels: tuple[str, ...] = _taxonomy(
        values.names, "COLS", "The taxonomy's columns, the item's first.", (), needs=("taxonomy",)
    )
    at_level: tuple[str, ...] = _taxonomy(
        values.repeated, "COL", "Only these levels take part.", (), commands=(*MINING, "profile"), needs=("levels",)
    )
    child: str | None = _taxonomy(values.text, "COL", "The lower end of a taxonomy's edges.", needs=("parent",))
    parent: str | None = _taxonomy(values.text, "COL", "The upper end of its edges.", needs=("taxonomy",))

    bins: tuple[str, ...] = _numbers(
        values.repeated,
        "COL=BINS",
        "How to bin a column: age=20,30,40 or age=width:5 or age=quantile:10 or zip=exact.",
        (),
        needs=("attributes",),
    )
    merge: str = _numbers(
        values.choice("adjacent", "overlapping", "none"),
        "HOW",
        "How bins grow into ranges: adjacent, overlapping or none.",
        "adjacent",
        needs=("attributes",),
    )
    max_range_support: Fraction = _numbers(
        values.positive_share, "SHARE", "The most support of an overlapping range.", Fraction(1, 2), needs=("merge",)
    )

    rules: Any = _stored(values.anything, "RULES", "A stored table of rules, or a saved file.")

    counting: str = _search(
        values.choice("auto", "scan", "vertical", "projected"),
        "HOW",
        "How support is counted: auto, scan, vertical or projected.",
        "auto",
    )
    traversal: str = _search(
        values.choice("auto", "breadth", "depth"), "HOW", "How the search goes: auto, breadth or depth.", "auto"
    )
    sample: Fraction | None = _search(
        values.positive_share, "SHARE", "Mine this share of the baskets, then count the finds on all."
    )
    seed: int = _search(values.whole(0, 2**31 - 1), "N", "Which sample to draw.", 0, needs=("sample",))
    miss_probability: Fraction = _search(
        values.positive_share,
        "SHARE",
        "The chance that the sample misses any one frequent itemset.",
        Fraction(1, 1000),
        needs=("sample",),
    )

    into: str | None = _output(values.text, "TABLE", "Store every row in this table.")
    output: str | None = _output(
        values.text, "FILE", "Write every row to a .csv, .jsonl, .parquet, .html or .pmml file.", commands=EVERY
    )
    format: str | None = _output(values.choice("csv", "jsonl"), "FORMAT", "Print every row as csv or jsonl.")
    replace: bool = _output(
        values.flag,
        "",
        "Replace an earlier result.",
        False,
        commands=EVERY,
        needs=("into", "output", "sql", "keep_steps"),
    )
    sql: str | None = _output(values.text, "FILE", "Write the statements that ran to this file.")
    keep_steps: str | None = _output(
        values.text, "SCHEMA", "Leave each level's candidates and frequent itemsets there.", commands=MINING
    )
    trace: bool = _output(values.flag, "", "Print each level's counts and time.", False, commands=MINING)
    memory_limit: int | None = _output(values.size, "SIZE", "DuckDB's memory, such as 2GB.", commands=EVERY)
    threads: int | None = _output(values.whole(1, 1024), "N", "DuckDB's threads.", commands=EVERY)
    quiet: bool = _output(values.flag, "", "Print no progress and no summary.", False, commands=EVERY)

    @property
    def longest(self) -> int | None:
        """The most items that a reported pattern can hold."""
        sides = self.max_antecedent and self.max_consequent and self.max_antecedent + self.max_consequent
        return min(filter(None, [self.max_len, sides]), default=None)

    @property
    def prunes_by_measure(self) -> bool:
        return self.min_jaccard is not None or self.min_collective_strength is not None

    @property
    def has_threshold(self) -> bool:
        return bool(self.min_support or self.min_count)


OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(Options) if each.metadata}
DEFAULTS: dict[str, Any] = {each.name: each.default for each in fields(Options) if each.metadata}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def options_of(command: str) -> dict[str, Option]:
    return {name: option for name, option in OPTIONS.items() if command in option.commands}


def parse(command: str, keywords: Mapping[str, Any]) -> Options:
    """Read and check the options of a call. None, False and an empty list mean that an option is not given."""
    given = {}
    for name, value in keywords.items():
        if name not in OPTIONS:
            raise InputError(f"There is no option {name!r}. {nearest(name, options_of(command))}")
        if value is None or (value is False and name != "present") or (isinstance(value, list | tuple) and not value):
            continue
        if command not in OPTIONS[name].commands:
            raise InputError(
                f"{flag(name)} has no meaning for {command}; it is for {', '.join(OPTIONS[name].commands)}."
            )
        try:
            given[name] = OPTIONS[name].read(value)
        except ValueError as error:
            raise InputError(f"{flag(name)} cannot be {value!r}: {error}.") from None
    options = Options(command, given, **given)
    _check_together(options)
    return options


def _check_together(options: Options) -> None:
    shapes = [flag(name) for name in SHAPES if name in options.given]
    lines = len(options.item) == 1 and options.item != ("*",)
    reshaped = options.basket or options.by or options.query
    for wrong, message in [
        (len(shapes) > 1, f"Give one shape, not {' and '.join(shapes)}."),
        (options.levels and (options.child or options.parent), "A taxonomy takes --levels, or --child and --parent."),
        (options.parent and not options.child, "--parent needs --child."),
        (len(options.levels) == 1, "--levels takes the item's column and at least one level above it."),
        (
            options.basket_per_line and (reshaped or options.delimiter or options.no_header),
            "A --basket-per-line file has no columns, so --basket, --by, --query, --delimiter and --no-header "
            "have no meaning. Its items are split on --separator.",
        ),
        (options.value and shapes and not lines, "--value sums over lines, so it needs --basket COLS --item COL."),
        (
            options.label and shapes and not (lines or (options.item_list and "labels" in options.given)),
            "--label needs --item COL, or --item-list COL with --labels TABLE.",
        ),
        (
            "max_range_support" in options.given and options.merge != "overlapping",
            "--max-range-support needs --merge overlapping.",
        ),
        (
            options.sample and options.only in ("closed", "maximal"),
            f"--only {options.only} cannot be judged on a sample, which may miss a superset. Leave out --sample.",
        ),
        (options.miss_probability == 1, "--miss-probability must be below 1."),
        (
            options.command == "rules" and options.max_len == 1,
            "A rule has at least two items, so --max-len 1 gives none.",
        ),
    ]:
        if wrong:
            raise InputError(message)
    for name in options.given:
        needs = [other for other in OPTIONS[name].needs if options.command in OPTIONS[other].commands]
        if needs and not options.given.keys() & needs:
            raise InputError(f"{flag(name)} needs {' or '.join(map(flag, needs))}.")


def plain(given: Mapping[str, Any]) -> dict[str, Any]:
    """Options as JSON values, which `parse` reads back. A data frame has no such form, and is None."""

    def convert(name: str, value: Any) -> Any:
        if isinstance(value, Fraction):
            return values.spell(value)
        if isinstance(value, tuple):
            return list(value)
        if name == "memory_limit":
            return f"{value}B"
        return value if isinstance(value, str | int) else None

    return {name: convert(name, given[name]) for name in OPTIONS if name in given}


def command_line(command: str, arguments: list[str], given: Mapping[str, Any]) -> str:
    """The call as a line to paste into a shell."""
    words = ["sqlmine", command, *arguments]
    for name, value in plain(given).items():
        if OPTIONS[name].read is values.names:
            csv.writer(joined := io.StringIO(), lineterminator="").writerow(value)
            value = joined.getvalue()
        for each in value if isinstance(value, list) else [value]:
            words += (
                [flag(name)] if each is True else [flag(name), OPTIONS[name].metavar if each is None else str(each)]
            )
    return shlex.join(words)
