"""Every option, declared once: its Python type, how it is read, and its help.

The options are in small groups, from which keywords.py makes up those of each command. An option reaches the code
through the field of its name in sqlmine/model/specs.py, which also holds its default.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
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
    *("Source", "Shape", "Thresholds", "Items", "Measures and filters", "Taxonomies", "Numbers", "Sequences"),
    *("Comparisons", "Stored rules and offers", "Search", "Compiled SQL", "Output"),
)
(
    _source,
    _shape,
    _threshold,
    _items,
    _filter,
    _taxonomy,
    _numbers,
    _sequences,
    _comparison,
    _offers,
    _search,
    _compiled,
    _output,
) = (partial(Option, section) for section in SECTIONS)
_COUNT = values.whole(1)

Text = str | None
Whole = int | None
File = str | PathLike[str] | None
Names = str | Iterable[str] | None
Items = object  # one item, or several
Gap = str | float | Decimal | timedelta | None
Number = float | str | Decimal | Fraction | None
SecondTable = Any  # a table's name, a file or a data frame


class Saving(TypedDict, total=False):
    output: Annotated[
        File, _output(values.text, "FILE", "Write every row to a .csv, .xlsx, .jsonl, .parquet, .html or .pmml file.")
    ]
    flat: Annotated[bool, _output(values.flag, "", "Give each list as text, and each of its items in a column.")]
    replace: Annotated[
        bool, _output(values.flag, "", "Replace an earlier result.", ("into", "output", "sql", "keep_steps"))
    ]
    quiet: Annotated[bool, _output(values.flag, "", "Print no progress and no summary.")]


class Resources(TypedDict, total=False):
    memory_limit: Annotated[Text, _output(values.size, "SIZE", "DuckDB's memory, such as 2GB.")]
    threads: Annotated[Whole, _output(values.whole(1, 1024), "N", "DuckDB's threads.")]


class Into(TypedDict, total=False):
    into: Annotated[Text, _output(values.text, "TABLE", "Store every row in this table.")]


class Printing(TypedDict, total=False):
    format: Annotated[
        Literal["csv", "jsonl"] | None,
        _output(values.choice("csv", "jsonl"), "FORMAT", "Print every row as csv or jsonl."),
    ]
    sql: Annotated[File, _output(values.text, "FILE", "Write the statements that ran to this file.")]


class Rows(TypedDict, total=False):
    query: Annotated[Text, _source(values.text, "SQL", "Read this SELECT in place of TABLE.")]
    where: Annotated[Text, _source(values.text, "EXPR", "Read only the rows that meet this condition.")]


class Files(TypedDict, total=False):
    delimiter: Annotated[Text, _source(values.text, "TEXT", "What separates the columns of a text file.")]
    encoding: Annotated[
        Text, _source(values.text, "NAME", "A text file's encoding if it is not UTF-8, such as cp1252.")
    ]
    null: Annotated[Names, _source(values.repeated, "TEXT", "This cell of a text file or workbook is NULL.")]
    sheet: Annotated[Text, _source(values.text, "NAME", "The sheet of a workbook to read.")]
    no_header: Annotated[bool, _source(values.flag, "", "The file has no header: its columns are column0, column1, …")]


class Basket(TypedDict, total=False):
    basket: Annotated[Names, _shape(values.names, "COLS", "The columns that identify a basket.")]


class Item(TypedDict, total=False):
    item: Annotated[
        Names, _shape(values.names, "COLS", "The item of each line; with several columns or '*', a row is a basket.")
    ]
    by: Annotated[Names, _shape(values.names, "COLS", "Treat each group of these columns on its own.")]


class ItemList(TypedDict, total=False):
    item_list: Annotated[
        Text,
        _shape(
            values.text, "COL", "A row is a basket: a list, or text split on --separator; or COL.FIELD for records."
        ),
    ]
    separator: Annotated[
        Text, _shape(values.text, "TEXT", "What separates items, if not a comma.", ("item_list", "basket_per_line"))
    ]


class Attributes(TypedDict, total=False):
    attributes: Annotated[
        Names, _shape(values.names, "COLS", "A row is a record whose items are column=value; '*' is every column.")
    ]


class OtherShapes(TypedDict, total=False):
    basket_per_line: Annotated[bool, _shape(values.flag, "", "Each line of a file without a header is a basket.")]
    words: Annotated[Text, _shape(values.text, "COL", "A row is a document whose items are its lower-cased words.")]
    one_hot: Annotated[Names, _shape(values.names, "COLS", "A row is a basket, and each column an item; or '*'.")]
    present: Annotated[object, _shape(values.scalar, "VALUE", "The one cell value that means present.", ("one_hot",))]


class Weight(TypedDict, total=False):
    weight: Annotated[Text, _shape(values.text, "EXPR", "A basket stands for this many baskets, a whole number.")]


class Levels(TypedDict, total=False):
    taxonomy: Annotated[
        SecondTable, _taxonomy(values.anything, "TABLE", "Add each item's ancestors.", ("levels", "child"))
    ]
    levels: Annotated[
        Names, _taxonomy(values.names, "COLS", "The taxonomy's columns, the item's first.", ("taxonomy",))
    ]


class Edges(TypedDict, total=False):
    child: Annotated[Text, _taxonomy(values.text, "COL", "The lower end of a taxonomy's edges.", ("parent",))]
    parent: Annotated[Text, _taxonomy(values.text, "COL", "The upper end of its edges.", ("taxonomy",))]


class AtLevel(TypedDict, total=False):
    at_level: Annotated[Names, _taxonomy(values.repeated, "COL", "Only these levels take part.", ("levels",))]


class Labels(TypedDict, total=False):
    label: Annotated[
        Names, _items(values.names, "COLS", "Show each item's commonest label; several are joined by a space.")
    ]
    labels: Annotated[
        SecondTable,
        _items(values.anything, "TABLE", "The table that holds those columns, by item.", ("label", "across", "within")),
    ]


class Bins(TypedDict, total=False):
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


class Overlap(TypedDict, total=False):
    max_range_support: Annotated[
        Number, _numbers(values.positive_share, "SHARE", "The most support of an overlapping range.", ("merge",))
    ]


class MinCount(TypedDict, total=False):
    min_count: Annotated[
        Whole, _threshold(_COUNT, "N", "The least number of baskets; with --by, 10 or more by default.")
    ]


class Support(MinCount, total=False):
    min_support: Annotated[
        Number,
        _threshold(
            values.support,
            "SHARE",
            "The least share of baskets, as 0.01 or 1%. Found from the data if neither this nor --min-count is given.",
        ),
    ]


class Length(TypedDict, total=False):
    max_len: Annotated[Whole, _threshold(_COUNT, "N", "The most items in an itemset or a whole rule.")]


class MaxRows(TypedDict, total=False):
    max_rows: Annotated[Whole, _threshold(_COUNT, "N", "Refuse a run with more itemsets or rules than this.")]


class Confidence(TypedDict, total=False):
    min_confidence: Annotated[Number, _threshold(values.share, "SHARE", "The least confidence of a rule.")]
    min_lift: Annotated[Number, _threshold(values.number, "NUMBER", "The least lift of a rule.")]


class SideLengths(TypedDict, total=False):
    max_antecedent: Annotated[Whole, _threshold(_COUNT, "N", "The most items on a rule's left side.")]
    max_consequent: Annotated[Whole, _threshold(_COUNT, "N", "The most items on a rule's right side.")]


class Containing(TypedDict, total=False):
    containing: Annotated[Items, _items(values.repeated, "ITEM", "A pattern holds at least one of these.")]
    exclude: Annotated[Items, _items(values.repeated, "ITEM", "No pattern holds these.")]


class Sides(TypedDict, total=False):
    antecedent: Annotated[Items, _items(values.repeated, "ITEM", "The left side holds only these.")]
    consequent: Annotated[Items, _items(values.repeated, "ITEM", "The right side holds only these.")]


class Absent(TypedDict, total=False):
    max_absent: Annotated[
        Whole, _items(values.whole(0), "N", "Let a pattern say of up to N items that they are absent.")
    ]


class AbsentSides(TypedDict, total=False):
    antecedent_absent: Annotated[Items, _items(values.repeated, "ITEM", "An item that the left side lacks.")]
    consequent_absent: Annotated[Items, _items(values.repeated, "ITEM", "An item that the right side lacks.")]


class Measures(TypedDict, total=False):
    measures: Annotated[Names, _filter(values.names, "NAMES", "Add these measures, or all.")]


class Sorting(TypedDict, total=False):
    sort_by: Annotated[Text, _filter(values.text, "MEASURE", "Order by this, best first; or add :asc or :desc.")]


class Having(TypedDict, total=False):
    having: Annotated[
        Text, _filter(values.text, "EXPR", "Keep rows that meet this, such as 'phi > 0.2 and count >= 30'.")
    ]


class Top(TypedDict, total=False):
    top: Annotated[Whole, _filter(_COUNT, "K", "Keep the K best rows of each group.")]


class Value(TypedDict, total=False):
    value: Annotated[Text, _filter(values.text, "EXPR", "Add the sum of this over the pattern's lines and baskets.")]


class OnePerItemset(TypedDict, total=False):
    one_per_itemset: Annotated[bool, _filter(values.flag, "", "Keep the best rule of each itemset.")]


class Redundancy(TypedDict, total=False):
    non_redundant: Annotated[bool, _filter(values.flag, "", "Drop a row that a shorter one matches or beats.")]


class Significance(TypedDict, total=False):
    significance: Annotated[
        Number, _filter(values.positive_share, "SHARE", "Keep rows whose adjusted p-value is at most this.")
    ]


class Only(TypedDict, total=False):
    only: Annotated[
        Literal["closed", "maximal", "generators"] | None,
        _filter(
            values.choice("closed", "maximal", "generators"),
            "KIND",
            "Keep only closed itemsets, maximal ones or generators.",
        ),
    ]


class Strength(TypedDict, total=False):
    min_jaccard: Annotated[Number, _filter(values.share, "SHARE", "The least Jaccard measure.")]
    min_collective_strength: Annotated[
        Number, _filter(values.number, "NUMBER", "The least collective strength of an itemset and its subsets.")
    ]


class StoredRules(TypedDict, total=False):
    rules: Annotated[SecondTable, _offers(values.anything, "RULES", "A stored table of rules, or a saved file.")]


class Trace(TypedDict, total=False):
    trace: Annotated[bool, _output(values.flag, "", "Print each level's counts and time.")]


class Method(Trace, total=False):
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
    keep_steps: Annotated[
        Text, _output(values.text, "SCHEMA", "Leave each level's candidates and frequent itemsets there.")
    ]


class Sampling(TypedDict, total=False):
    sample: Annotated[
        Number, _search(values.positive_share, "SHARE", "Mine this share of the baskets, then count the finds on all.")
    ]
    miss_probability: Annotated[
        Number,
        _search(
            values.positive_share, "SHARE", "The chance that the sample misses any one frequent itemset.", ("sample",)
        ),
    ]


class Seed(TypedDict, total=False):
    seed: Annotated[
        Whole,
        _search(
            values.whole(0, 2**31 - 1), "N", "Which sample, or which held-out baskets and items, to draw.", ("sample",)
        ),
    ]


class Form(TypedDict, total=False):
    dialect: Annotated[Text, _compiled(values.text, "NAME", "The SQL dialect to write: any of sqlglot's.")]
    one_query: Annotated[bool, _compiled(values.flag, "", "Write one SELECT in place of a script.")]
    dbt: Annotated[File, _compiled(values.text, "FOLDER", "Write a dbt model for each step there.")]


class Kinship(TypedDict, total=False):
    across: Annotated[Text, _items(values.text, "COL", "A pattern's items all differ in this column.")]
    within: Annotated[Text, _items(values.text, "COL", "A pattern's items all agree in this column.")]


class OnePerItem(TypedDict, total=False):
    one_per_item: Annotated[bool, _filter(values.flag, "", "Keep a row only if it is the best of each of its items.")]


class Entity(TypedDict, total=False):
    entity: Annotated[Names, _shape(values.names, "COLS", "Whom a row belongs to, such as the customer.")]


class Controls(TypedDict, total=False):
    control_for_size: Annotated[
        bool, _filter(values.flag, "", "Add the lift among baskets of like size, and sort by it.")
    ]
    control_for: Annotated[
        Names, _filter(values.names, "COLS", "Add the lift among baskets that agree in these, and sort by it.")
    ]


class Cover(TypedDict, total=False):
    cover: Annotated[
        Whole,
        _filter(values.whole(1, 100), "K", "Pick up to K rules that together explain the consequent.", ("consequent",)),
    ]


class Comparison(TypedDict, total=False):
    target: Annotated[Text, _comparison(values.text, "EXPR", "The rows of the side to look at.")]
    baseline: Annotated[
        Text, _comparison(values.text, "EXPR", "The rows to compare them with; by default, all others.")
    ]


class Filling(TypedDict, total=False):
    fill_popular: Annotated[bool, _offers(values.flag, "", "Top the offers up with the commonest items.")]


class HeldOut(TypedDict, total=False):
    test: Annotated[Text, _offers(values.text, "EXPR", "Hold out the baskets that meet this; by default, a fifth.")]


class Events(TypedDict, total=False):
    time: Annotated[Text, _sequences(values.text, "COL", "When each row happened: a date, a time or a number.")]
    sequence_per_line: Annotated[
        bool, _sequences(values.flag, "", "The file is in SPMF's format: each line is an entity.")
    ]


class Steps(TypedDict, total=False):
    min_gap: Annotated[Gap, _sequences(values.duration, "TIME", "The least time from one step to the next.")]
    max_gap: Annotated[Gap, _sequences(values.duration, "TIME", "The most time from one step to the next.")]
    max_span: Annotated[Gap, _sequences(values.duration, "TIME", "The most time from the first step to the last.")]
    adjacent: Annotated[bool, _sequences(values.flag, "", "The steps are consecutive events, as in a click path.")]
    max_step_len: Annotated[Whole, _sequences(_COUNT, "N", "The most items in one step.")]
    no_repeats: Annotated[bool, _sequences(values.flag, "", "No item stands twice in a pattern.")]
    starting_with: Annotated[Items, _sequences(values.repeated, "ITEM", "The first step holds one of these.")]
    ending_with: Annotated[Items, _sequences(values.repeated, "ITEM", "The last step holds one of these.")]
