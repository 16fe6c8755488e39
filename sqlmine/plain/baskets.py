"""From the source to numbered baskets and items."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmine.db.draft import Draft, Input
from sqlmine.db.engine import Column
from sqlmine.db.quoting import quote
from sqlmine.db.steps import Relation, Table
from sqlmine.items.taxonomy import levels_taking_part
from sqlmine.model.errors import InputError, nearest
from sqlmine.model.shares import MOST_BASKETS
from sqlmine.model.specs import GROUP_COUNT, InputSpec, SearchSpec, Shape, Support
from sqlmine.model.words import flag
from sqlmine.plain.attributes import Attribute, attributes_of
from sqlmine.sources import user_sql


@dataclass(frozen=True)
class Lines:
    """`relation` has the columns that are `carried`, and item and item_text. In a template, this stands for it."""

    relation: Relation
    shape: Shape
    weighted: bool

    def __str__(self) -> str:
        return str(self.relation)

    @property
    def by(self) -> tuple[str, ...]:
        return self.shape.by

    @property
    def group_cells(self) -> list[str]:
        return [f"group_{number}" for number in range(1, len(self.by) + 1)]

    @property
    def basket_cells(self) -> list[str]:
        return [f"basket_{number}" for number in range(1, max(len(self.shape.basket), 1) + 1)]

    @property
    def identity(self) -> list[str]:
        """The columns that tell one basket from another."""
        texts = [f"{cell}_text" for cell in self.basket_cells if self.shape.basket]
        return ["grp"] * bool(self.by) + self.basket_cells + texts

    @property
    def carried(self) -> list[str]:
        return self.identity + ["weight"] * self.weighted


@dataclass(frozen=True)
class Named:
    """The ITEMs of one option: those that are named whole, and the starts of those named as column=*."""

    items: list[str]
    prefixes: list[str]


@dataclass(frozen=True)
class Baskets:
    lines: Lines
    groups: Table  # grp, the group_cells and total
    items: Table  # id, place, grp, item, name, total; and label, family, and is_<flag>
    occurrences: Table  # basket, item_1, and weight
    threshold: Support
    flags: list[str]  # the options that say what a pattern must hold
    labelled: bool
    conflicts: Relation | None  # a, b: the ids that a taxonomy keeps apart
    restricted: bool  # whether some items may not meet


def read_baskets(draft: Draft, table: str | None, spec: InputSpec, search: SearchSpec) -> Baskets:
    shape, attributes, support = spec.shape, attributes_of(spec), search.support
    threshold = replace(support, min_count=support.min_count or (GROUP_COUNT if shape.by else None))
    rows = lines = _rows(draft, table, spec)
    baskets = draft.table("baskets", "plain/baskets", lines=rows, most=MOST_BASKETS)
    groups = draft.table("groups", "plain/groups", lines=rows, baskets=baskets, most=MOST_BASKETS)
    if attributes:
        lines = _binned(draft, rows, attributes)
    apart = None
    if spec.hierarchy.levels:
        lines, apart = _with_ancestors(draft, lines, spec)
    if restricted := lines is not rows:
        lines = replace(lines, relation=draft.inline("named_lines", "plain/named_lines", lines=lines))

    nodes = draft.inline("tally", "plain/tally", lines=lines)
    labels, question = _labels(draft, rows, spec), search.question
    asked = question.asked | ({"exclude": question.exclude} if question.exclude else {})
    flags = {option: _named(items, option, spec) for option, items in asked.items()}
    binned = [f"{each.name}=" for each in attributes if each.bins]
    if labels or flags or binned:
        nodes = draft.inline("nodes", "plain/nodes", tally=nodes, labels=labels, flags=flags, binned=binned)
    items = draft.table(
        "items",
        "plain/items",
        nodes=nodes,
        groups=groups,
        threshold=threshold,
        flags=flags,
        binned=binned,
        attributes=sorted((f"{name}=" for name in shape.attributes), key=len, reverse=True),
        restricted=restricted,
        labelled=bool(labels),
    )
    conflicts = apart and draft.inline("conflicts", "items/conflicts", items=items, conflicts=apart)
    occurrences = draft.table("occurrences_1", "plain/first_occurrences", lines=lines, items=items, baskets=baskets)
    return Baskets(rows, groups, items, occurrences, threshold, [*question.asked], bool(labels), conflicts, restricted)


def _rows(draft: Draft, table: str | None, spec: InputSpec) -> Lines:
    """Order lines, or records."""
    typed = {
        name: draft.stand_in(each.sql) for name, each in user_sql.checked(spec.user_sql, draft.dialect.name).items()
    }
    source: Relation = draft.stand_in(Input(table)) if table else ""
    if typed:
        parts = dict.fromkeys(["query", "where", "weight"]) | typed
        source = draft.inline("source", "plain/source", table=source, **parts)
    name, weighted = "records" if spec.shape.attributes else "lines", "weight" in typed
    label = spec.labelling.label if spec.labelling.labels is None else None
    rows = draft.table(name, f"plain/{name}", source=source, shape=spec.shape, weighted=weighted, label=label)
    return Lines(rows, spec.shape, weighted)


def _binned(draft: Draft, records: Lines, attributes: list[Attribute]) -> Lines:
    numbers = [each.cell for each in attributes if each.is_number]
    integers = numbers and draft.inline("integers", "plain/integers", records=records, cells=numbers)
    view = draft.inline(
        "binning_view", "plain/binning_view", records=records, lines=records, attributes=attributes, integers=integers
    )
    return replace(records, relation=view)


def _with_ancestors(draft: Draft, lines: Lines, spec: InputSpec) -> tuple[Lines, Relation]:
    """Also the pairs of nodes that may not meet."""
    tree = spec.hierarchy
    rows = draft.table("taxonomy", "plain/taxonomy", taxonomy=draft.stand_in(Input(tree.taxonomy)), levels=tree.levels)
    levels, leaves = levels_taking_part([Column(name, "other") for name in tree.levels], tree.at_level)
    ancestors = draft.inline("ancestors", "items/taxonomy/level_ancestors", rows=rows, levels=levels)
    apart = draft.inline("relatives", "items/taxonomy/level_conflicts", rows=rows, levels=levels)
    joined = draft.inline(
        "taxonomy_join", "plain/taxonomy_join", lines=lines, ancestors=ancestors, leaves_take_part=leaves
    )
    return replace(lines, relation=joined), apart


def _labels(draft: Draft, lines: Lines, spec: InputSpec) -> Relation | None:
    label, table = spec.labelling.label, spec.labelling.labels
    if not label:
        return None
    cells = {"name": "source.item", "label": "source.label"}
    if table:
        cells = {
            "name": f"source.{quote(spec.shape.item[0])}",
            "label": draft.macro("plain/macros", "spaced", columns=label),
        }
    texts = {name: draft.macro("plain/macros", "filled", value=cell) for name, cell in cells.items()}
    source = draft.stand_in(Input(table)) if table else lines
    return draft.inline("labels", "items/labels", source=source, weighted=lines.weighted and not table, **texts)


def _named(items: Sequence[str], option: str, spec: InputSpec) -> Named:
    columns = {name.casefold(): name for name in (*spec.shape.attributes, *spec.hierarchy.levels[1:])}
    starts = [item[:-2] for item in items if item.endswith("=*")]
    for start in starts:
        if spec.shape.attributes and start.casefold() not in columns:
            raise InputError(f"{flag(option)}: there is no attribute {start!r}. {nearest(start, columns.values())}")
    prefixes = [f"{columns.get(start.casefold(), start)}=" for start in starts]
    return Named([item for item in items if not item.endswith("=*")], prefixes)
