"""What a run is asked to do, in small parts. A field takes the option of its name, and holds that option's default."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from sqlmine.model.values import Duration

GROUP_COUNT = 10  # the minimum count of a group, unless the user gives one
MAX_ROWS = 50_000_000
#: The options of which each says what a basket and an item are.
SHAPES = ("item", "item_list", "basket_per_line", "attributes", "words", "one_hot", "sequence_per_line")


@dataclass(frozen=True)
class Resources:
    memory_limit: int | None = None
    threads: int | None = None


@dataclass(frozen=True)
class FileFormat:
    """How a data file is read."""

    delimiter: str | None = None
    encoding: str | None = None
    null: tuple[str, ...] = ()
    sheet: str | None = None
    no_header: bool = False


@dataclass(frozen=True)
class UserSql:
    query: str | None = None
    where: str | None = None
    value: str | None = None
    weight: str | None = None
    target: str | None = None
    baseline: str | None = None
    test: str | None = None


@dataclass(frozen=True)
class Shape:
    """What a basket and an item are."""

    basket: tuple[str, ...] = ()
    item: tuple[str, ...] = ()
    item_list: str | None = None
    basket_per_line: bool = False
    separator: str | None = None
    attributes: tuple[str, ...] = ()
    words: str | None = None
    one_hot: tuple[str, ...] = ()
    present: str | None = None
    by: tuple[str, ...] = ()
    time: str | None = None  # with it, a basket is an entity
    sequence_per_line: bool = False

    def __bool__(self) -> bool:
        return any(getattr(self, name) for name in SHAPES)

    @property
    def per_line(self) -> str | None:
        """The option, if there is one, by which the source is a text file without columns."""
        return next((name for name in ("basket_per_line", "sequence_per_line") if getattr(self, name)), None)

    @property
    def unit(self) -> str:
        """What is counted, and the option that names its columns."""
        return "entity" if self.time or self.sequence_per_line else "basket"

    @property
    def is_lines(self) -> bool:
        """Whether a row is one line of a basket, and not a whole basket."""
        return len(self.item) == 1 and self.item != ("*",)


@dataclass(frozen=True)
class Labelling:
    """What is known of an item, from columns of the source or of the table `labels`."""

    label: tuple[str, ...] = ()
    across: str | None = None
    within: str | None = None
    labels: Any = None

    @property
    def facts(self) -> dict[str, tuple[str, ...]]:
        """The columns of each of these options that is given."""
        kin = {name: (column,) for name, column in [("across", self.across), ("within", self.within)] if column}
        return ({"label": self.label} if self.label else {}) | kin


@dataclass(frozen=True)
class Context:
    """What is known of a basket beside its items."""

    entity: tuple[str, ...] = ()
    control_for: tuple[str, ...] = ()
    control_for_size: bool = False

    @property
    def is_controlled(self) -> bool:
        return bool(self.control_for or self.control_for_size)


@dataclass(frozen=True)
class Hierarchy:
    taxonomy: Any = None
    levels: tuple[str, ...] = ()
    at_level: tuple[str, ...] = ()
    child: str | None = None
    parent: str | None = None


@dataclass(frozen=True)
class Support:
    """The threshold that makes an itemset frequent. With neither field, the run finds one."""

    min_support: Fraction | None = None
    min_count: int | None = None

    def __bool__(self) -> bool:
        return bool(self.min_support or self.min_count)


@dataclass(frozen=True)
class Binning:
    """Bins are merged until they reach the `support`. The `consequent` is what the rules are to explain."""

    bins: tuple[str, ...] = ()
    merge: str = "adjacent"
    max_range_support: Fraction = Fraction(1, 2)
    support: Support = Support()
    consequent: tuple[str, ...] = ()


@dataclass(frozen=True)
class InputSpec:
    """From the source to the items of each basket."""

    file: FileFormat = FileFormat()
    user_sql: UserSql = UserSql()
    shape: Shape = Shape()
    binning: Binning = Binning()
    hierarchy: Hierarchy = Hierarchy()
    labelling: Labelling = Labelling()
    context: Context = Context()
    sample: Fraction | None = None
    shows_baskets: bool = False  # whether the result has a row for each basket

    @property
    def code_columns(self) -> list[str]:
        """The source's columns whose cells are baskets, entities, items or labels."""
        shape, facts = self.shape, self.labelling.facts.values() if self.labelling.labels is None else []
        items = [*shape.item, *shape.one_hot, *filter(None, [shape.item_list, shape.words])]
        return [*shape.basket, *self.context.entity, *items, *(name for names in facts for name in names)]

    @property
    def group_columns(self) -> list[str]:
        return [*self.shape.by, *self.context.control_for]

    @property
    def key_columns(self) -> list[str]:
        """Those that say something of a basket, and so are none of the items that '*' stands for."""
        return [*self.shape.basket, *self.context.entity, *self.group_columns, *filter(None, [self.shape.time])]

    @property
    def named_columns(self) -> list[str]:
        return [*self.code_columns, *self.shape.attributes, *self.key_columns]


@dataclass(frozen=True)
class Question:
    """Which items a pattern must, may and may not hold."""

    containing: tuple[str, ...] = ()
    consequent: tuple[str, ...] = ()
    antecedent: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    max_absent: int = 0

    @property
    def asked(self) -> dict[str, tuple[str, ...]]:
        """For each option of these, a pattern holds at least one of its items."""
        options = {"containing": self.containing, "consequent": self.consequent, "antecedent": self.antecedent}
        return {name: items for name, items in options.items() if items}


@dataclass(frozen=True)
class Bounds:
    max_len: int | None = None
    max_antecedent: int | None = None
    max_consequent: int | None = None
    max_rows: int = MAX_ROWS

    @property
    def longest(self) -> int | None:
        """The most items that a reported pattern can hold."""
        sides = self.max_antecedent and self.max_consequent and self.max_antecedent + self.max_consequent
        return min(filter(None, [self.max_len, sides]), default=None)

    def of_side(self, side: str) -> int | None:
        return self.max_antecedent if side == "antecedent" else self.max_consequent


@dataclass(frozen=True)
class RuleFilter:
    min_confidence: Fraction = Fraction(1, 10)
    min_lift: Fraction | None = None
    non_redundant: bool = False
    one_per_itemset: bool = False


@dataclass(frozen=True)
class Strength:
    """Thresholds on measures that are downward closed, as support is, and so can prune the search."""

    min_jaccard: Fraction | None = None
    min_collective_strength: Fraction | None = None

    def __bool__(self) -> bool:
        return self != Strength()


@dataclass(frozen=True)
class Method:
    counting: str = "auto"
    traversal: str = "auto"


@dataclass(frozen=True)
class Sampling:
    sample: Fraction | None = None
    seed: int = 0
    miss_probability: Fraction = Fraction(1, 1000)


@dataclass(frozen=True)
class SearchSpec:
    """Which itemsets to find, and how. `rule_filter` is None unless they are to be split into rules."""

    support: Support = Support()
    question: Question = Question()
    bounds: Bounds = Bounds()
    strength: Strength = Strength()
    method: Method = Method()
    sampling: Sampling = Sampling()
    rule_filter: RuleFilter | None = None
    only: str | None = None
    merge: str = "adjacent"
    keep_steps: str | None = None
    trace: bool = False
    first_of_ties: int | None = None  # set if only so many of the itemsets with one count can be among the rows

    @property
    def condenses(self) -> bool:
        """Whether the result may be small although the frequent itemsets are too many to list."""
        return bool(self.only or self.first_of_ties)


@dataclass(frozen=True)
class Timing:
    """How far apart the steps of a sequence may be."""

    min_gap: Duration | None = None
    max_gap: Duration | None = None
    max_span: Duration | None = None
    adjacent: bool = False


@dataclass(frozen=True)
class SequenceSpec:
    support: Support = Support()
    timing: Timing = Timing()
    max_len: int | None = None
    max_step_len: int | None = None
    max_rows: int | None = None
    no_repeats: bool = False
    containing: tuple[str, ...] = ()
    starting_with: tuple[str, ...] = ()
    ending_with: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    min_confidence: Fraction | None = None
    min_lift: Fraction | None = None
    only: str | None = None
    trace: bool = False

    @property
    def asked(self) -> dict[str, tuple[str, ...]]:
        """For each option of these, a pattern holds at least one of its items."""
        return {
            name: items for name in ("containing", "starting_with", "ending_with") if (items := getattr(self, name))
        }


@dataclass(frozen=True)
class Ranking:
    """Which measures a result shows, and which of its rows come first and stay."""

    measures: tuple[str, ...] = ()
    value: str | None = None
    context: Context = Context()
    sort_by: str | None = None
    having: str | None = None
    one_per_item: bool = False
    cover: int | None = None
    top: int | None = None
    significance: Fraction | None = None


@dataclass(frozen=True)
class Offering:
    top: int | None = None
    sort_by: str | None = None
    fill_popular: bool = False
    support: Support = Support()

    @property
    def offers(self) -> int:
        """The most for a basket."""
        return self.top or 5


@dataclass(frozen=True)
class Form:
    """What `compile` writes. By default that is a script."""

    dialect: str = "duckdb"
    one_query: bool = False
    dbt: str | None = None


@dataclass(frozen=True)
class Output:
    into: str | None = None
    output: str | None = None
    format: str | None = None
    flat: bool = False
    replace: bool = False
    sql: str | None = None
    keep_steps: str | None = None
    quiet: bool = False
