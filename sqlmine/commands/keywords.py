"""Every option, declared once: its Python type, how it is read, and its help.

A command's class lists the options that it takes. The command line, the keywords of the Python functions and
docs/options.md are all made from these classes. An option reaches the code through the field of its name in
sqlmine/model/specs.py, which also holds its default.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from os import PathLike
from typing import Annotated, Any, Literal, TypedDict

from sqlmine.model import values


@dataclass(frozen=True)
class Option:
    """`needs` lists options of which one must be given with this one."""

    section: str
    read: values.Reader
    metavar: str
    help: str
    needs: tuple[str, ...] = ()


SECTIONS = (
    *("Source", "Shape", "Thresholds", "Items", "Measures and filters", "Taxonomies", "Numbers", "Stored rules"),
    *("Search", "Output"),
)
_source, _shape, _threshold, _items, _filter, _taxonomy, _numbers, _stored, _search, _output = (
    partial(Option, section) for section in SECTIONS
)
_COUNT = values.whole(1)

Text = str | None
Whole = int | None
File = str | PathLike[str] | None
Names = str | Iterable[str] | None
Items = object  # one item, or several
Number = float | str | Decimal | Fraction | None
SecondTable = Any  # a table's name, a file or a data frame


class ReportKeywords(TypedDict, total=False):
    """What every command takes."""

    output: Annotated[
        File, _output(values.text, "FILE", "Write every row to a .csv, .xlsx, .jsonl, .parquet, .html or .pmml file.")
    ]
    flat: Annotated[bool, _output(values.flag, "", "Give each list as text, and each of its items in a column.")]
    replace: Annotated[
        bool, _output(values.flag, "", "Replace an earlier result.", ("into", "output", "sql", "keep_steps"))
    ]
    memory_limit: Annotated[Text, _output(values.size, "SIZE", "DuckDB's memory, such as 2GB.")]
    threads: Annotated[Whole, _output(values.whole(1, 1024), "N", "DuckDB's threads.")]
    quiet: Annotated[bool, _output(values.flag, "", "Print no progress and no summary.")]


class _Reading(ReportKeywords, total=False):
    """What every command takes that reads baskets."""

    query: Annotated[Text, _source(values.text, "SQL", "Read this SELECT in place of TABLE.")]
    where: Annotated[Text, _source(values.text, "EXPR", "Read only the rows that meet this condition.")]
    delimiter: Annotated[Text, _source(values.text, "TEXT", "What separates the columns of a text file.")]
    encoding: Annotated[
        Text, _source(values.text, "NAME", "A text file's encoding if it is not UTF-8, such as cp1252.")
    ]
    null: Annotated[Names, _source(values.repeated, "TEXT", "This cell of a text file or workbook is NULL.")]
    sheet: Annotated[Text, _source(values.text, "NAME", "The sheet of a workbook to read.")]
    no_header: Annotated[bool, _source(values.flag, "", "The file has no header: its columns are column0, column1, …")]

    basket: Annotated[Names, _shape(values.names, "COLS", "The columns that identify a basket.")]
    item: Annotated[
        Names, _shape(values.names, "COLS", "The item of each line; with several columns or '*', a row is a basket.")
    ]
    item_list: Annotated[
        Text,
        _shape(
            values.text, "COL", "A row is a basket: a list, or text split on --separator; or COL.FIELD for records."
        ),
    ]
    basket_per_line: Annotated[bool, _shape(values.flag, "", "Each line of a file without a header is a basket.")]
    separator: Annotated[
        Text, _shape(values.text, "TEXT", "What separates items, if not a comma.", ("item_list", "basket_per_line"))
    ]
    attributes: Annotated[
        Names, _shape(values.names, "COLS", "A row is a record whose items are column=value; '*' is every column.")
    ]
    words: Annotated[Text, _shape(values.text, "COL", "A row is a document whose items are its lower-cased words.")]
    one_hot: Annotated[Names, _shape(values.names, "COLS", "A row is a basket, and each column an item; or '*'.")]
    present: Annotated[object, _shape(values.scalar, "VALUE", "The one cell value that means present.", ("one_hot",))]
    by: Annotated[Names, _shape(values.names, "COLS", "Treat each group of these columns on its own.")]

    taxonomy: Annotated[
        SecondTable, _taxonomy(values.anything, "TABLE", "Add each item's ancestors.", ("levels", "child"))
    ]
    levels: Annotated[
        Names, _taxonomy(values.names, "COLS", "The taxonomy's columns, the item's first.", ("taxonomy",))
    ]
    child: Annotated[Text, _taxonomy(values.text, "COL", "The lower end of a taxonomy's edges.", ("parent",))]
    parent: Annotated[Text, _taxonomy(values.text, "COL", "The upper end of its edges.", ("taxonomy",))]

    into: Annotated[Text, _output(values.text, "TABLE", "Store every row in this table.")]
    format: Annotated[
        Literal["csv", "jsonl"] | None,
        _output(values.choice("csv", "jsonl"), "FORMAT", "Print every row as csv or jsonl."),
    ]
    sql: Annotated[File, _output(values.text, "FILE", "Write the statements that ran to this file.")]


class _Labels(TypedDict, total=False):
    label: Annotated[Text, _items(values.text, "COL", "Show each item's commonest label.")]
    labels: Annotated[
        SecondTable, _items(values.anything, "TABLE", "The table that holds --label, by item.", ("label",))
    ]


class _Bins(TypedDict, total=False):
    bins: Annotated[
        Names,
        _numbers(
            values.repeated,
            "COL=BINS",
            "How to bin a column: age=20,30,40 or age=width:5 or age=quantile:10 or zip=exact.",
            ("attributes",),
        ),
    ]
    merge: Annotated[
        Literal["adjacent", "overlapping", "none"] | None,
        _numbers(
            values.choice("adjacent", "overlapping", "none"),
            "HOW",
            "How bins grow into ranges: adjacent, overlapping or none.",
            ("attributes",),
        ),
    ]
    max_range_support: Annotated[
        Number, _numbers(values.positive_share, "SHARE", "The most support of an overlapping range.", ("merge",))
    ]


class _Sides(TypedDict, total=False):
    antecedent: Annotated[Items, _items(values.repeated, "ITEM", "The left side holds only these.")]
    consequent: Annotated[Items, _items(values.repeated, "ITEM", "The right side holds only these.")]


class _Measures(TypedDict, total=False):
    measures: Annotated[Names, _filter(values.names, "NAMES", "Add these measures, or all.")]
    sort_by: Annotated[Text, _filter(values.text, "MEASURE", "Order by this, best first; or add :asc or :desc.")]


class _Weight(TypedDict, total=False):
    weight: Annotated[Text, _shape(values.text, "EXPR", "A basket stands for this many baskets, a whole number.")]


class _Top(TypedDict, total=False):
    top: Annotated[Whole, _filter(_COUNT, "K", "Keep the K best rows of each group, or of each basket (5).")]


class _StoredRules(TypedDict, total=False):
    rules: Annotated[SecondTable, _stored(values.anything, "RULES", "A stored table of rules, or a saved file.")]


class ProfileKeywords(_Reading, _Weight, _Labels, _Bins, total=False):
    at_level: Annotated[Names, _taxonomy(values.repeated, "COL", "Only these levels take part.", ("levels",))]


class _Mining(ProfileKeywords, _Measures, _Top, total=False):
    min_support: Annotated[
        Number,
        _threshold(
            values.support,
            "SHARE",
            "The least share of baskets, as 0.01 or 1%. Found from the data if neither this nor --min-count is given.",
        ),
    ]
    min_count: Annotated[
        Whole, _threshold(_COUNT, "N", "The least number of baskets; with --by, 10 or more by default.")
    ]
    max_len: Annotated[Whole, _threshold(_COUNT, "N", "The most items in an itemset or a whole rule.")]
    max_rows: Annotated[Whole, _threshold(_COUNT, "N", "Refuse a run with more itemsets or rules than this.")]

    containing: Annotated[Items, _items(values.repeated, "ITEM", "A pattern holds at least one of these.")]
    exclude: Annotated[Items, _items(values.repeated, "ITEM", "No pattern holds these.")]
    max_absent: Annotated[
        Whole, _items(values.whole(0), "N", "Let a pattern say of up to N items that they are absent.")
    ]

    value: Annotated[Text, _filter(values.text, "EXPR", "Add the sum of this over the pattern's lines and baskets.")]
    having: Annotated[
        Text, _filter(values.text, "EXPR", "Keep rows that meet this, such as 'phi > 0.2 and count >= 30'.")
    ]

    counting: Annotated[
        Literal["auto", "scan", "vertical", "projected"] | None,
        _search(
            values.choice("auto", "scan", "vertical", "projected"),
            "HOW",
            "How support is counted: auto, scan, vertical or projected.",
        ),
    ]
    traversal: Annotated[
        Literal["auto", "breadth", "depth"] | None,
        _search(values.choice("auto", "breadth", "depth"), "HOW", "How the search goes: auto, breadth or depth."),
    ]
    sample: Annotated[
        Number, _search(values.positive_share, "SHARE", "Mine this share of the baskets, then count the finds on all.")
    ]
    seed: Annotated[Whole, _search(values.whole(0, 2**31 - 1), "N", "Which sample to draw.", ("sample",))]
    miss_probability: Annotated[
        Number,
        _search(
            values.positive_share, "SHARE", "The chance that the sample misses any one frequent itemset.", ("sample",)
        ),
    ]

    keep_steps: Annotated[
        Text, _output(values.text, "SCHEMA", "Leave each level's candidates and frequent itemsets there.")
    ]
    trace: Annotated[bool, _output(values.flag, "", "Print each level's counts and time.")]


class RulesKeywords(_Mining, _Sides, total=False):
    min_confidence: Annotated[Number, _threshold(values.share, "SHARE", "The least confidence of a rule.")]
    min_lift: Annotated[Number, _threshold(values.number, "NUMBER", "The least lift of a rule.")]
    max_antecedent: Annotated[Whole, _threshold(_COUNT, "N", "The most items on a rule's left side.")]
    max_consequent: Annotated[Whole, _threshold(_COUNT, "N", "The most items on a rule's right side.")]
    one_per_itemset: Annotated[bool, _filter(values.flag, "", "Keep the best rule of each itemset.")]
    non_redundant: Annotated[bool, _filter(values.flag, "", "Drop a rule that a shorter one matches or beats.")]
    significance: Annotated[
        Number, _filter(values.positive_share, "SHARE", "Keep rules whose adjusted p-value is at most this.")
    ]


class ItemsetsKeywords(_Mining, total=False):
    only: Annotated[
        Literal["closed", "maximal", "generators"] | None,
        _filter(
            values.choice("closed", "maximal", "generators"),
            "KIND",
            "Keep only closed itemsets, maximal ones or generators.",
        ),
    ]
    min_jaccard: Annotated[Number, _filter(values.share, "SHARE", "The least Jaccard measure.")]
    min_collective_strength: Annotated[
        Number, _filter(values.number, "NUMBER", "The least collective strength of an itemset and its subsets.")
    ]


class RecommendKeywords(_Reading, _Labels, _Top, _StoredRules, total=False):
    pass


class EvaluateKeywords(_Reading, _Weight, _Measures, _StoredRules, total=False):
    pass


class BasketsKeywords(_Reading, _Sides, _Labels, _Bins, _StoredRules, total=False):
    antecedent_absent: Annotated[Items, _items(values.repeated, "ITEM", "An item that the left side lacks.")]
    consequent_absent: Annotated[Items, _items(values.repeated, "ITEM", "An item that the right side lacks.")]


#: For each command, its keywords.
KEYWORDS: dict[str, Any] = {
    "rules": RulesKeywords,
    "itemsets": ItemsetsKeywords,
    "profile": ProfileKeywords,
    "recommend": RecommendKeywords,
    "evaluate": EvaluateKeywords,
    "baskets": BasketsKeywords,
    "report": ReportKeywords,
}
