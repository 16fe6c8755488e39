"""Numbers the items that could be frequent, and gathers each basket into a list of those numbers."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from sqlmine.input.catalog import Catalog
from sqlmine.runner import Relation, Runner, Table

_BYTES_A_LINE = 60  # while lists are gathered; they cannot be spilled to disk
_LINES_WORTH_SORTING = 1_000_000
_LINES_TO_PROBE = 10_000


@dataclass(frozen=True)
class Coding:
    """Which nodes get a number, and what is kept of a basket. Conditions are on a node's `name`.

    Nodes that meet `anchor` come first in the item order, and only itemsets that start with one are searched.
    Each of `flags` becomes a column of the items.
    """

    min_count: int
    min_support: Fraction | None = None
    min_lines: int = 0  # leaves out nodes even though they could be frequent
    allowed: str | None = None
    anchor: str | None = None
    flags: Mapping[str, str] = field(default_factory=dict)
    keep_keys: bool = False
    sample_seed: int | None = None


@dataclass(frozen=True)
class Baskets:
    table: Relation  # basket (a number from 0), grp, signature, items; its keys and draw, if asked for
    items: Table  # id, grp, name, family, count, total, min_count, and the flags
    groups: Table  # grp, total, min_count
    codes: Relation  # grp, item, id: the ids that a line's item stands for
    lengths: Mapping[int, int]  # how many baskets hold each number of items
    id_limit: int
    anchor_limit: int  # ids from here on are no anchors; 0 if there are none
    lowest_count: int  # the lowest threshold of any group
    conflicts: Table | None  # a, b: ids that the taxonomy keeps apart
    restricted: bool  # whether some items may not meet
    node_count: int  # the candidates of level 1

    @property
    def total(self) -> int:
        return sum(self.lengths.values())

    @property
    def mean_total(self) -> float:
        """Baskets in a group."""
        return self.total / max(self.groups.rows, 1)

    @property
    def line_count(self) -> int:
        return _line_count(self.lengths)

    @property
    def pair_limit(self) -> int:
        """The end of the pairs' places; see sql/pairs/macros.sql."""
        return max(self.id_limit**2 // 2, 1)

    @property
    def pair_count(self) -> int:
        return sum(math.comb(length, 2) * baskets for length, baskets in self.lengths.items())


def code_baskets(runner: Runner, catalog: Catalog, coding: Coding) -> Baskets:
    runner.progress("Reading baskets")
    lines = catalog.lines
    groups = runner.table("baskets/groups", lines=lines.relation, coding=coding) if coding.min_support else None
    nodes = runner.table(
        "baskets/ids", nodes=catalog.nodes, groups=groups, coding=coding, attributes=_prefixes(catalog)
    )
    # If every line has a code, an inner join keeps every basket, and DuckDB looks small integers up in an array.
    every_item = catalog.every_item if catalog.kind == "integer" and not lines.by and not catalog.members else None
    codes = runner.table("baskets/codes", nodes=nodes, members=catalog.members, every_item=every_item)
    table = _gather(runner, catalog, codes, coding, all_coded=bool(every_item))
    groups = groups or runner.table("baskets/groups", baskets=table, coding=coding)
    lengths = length_counts(runner, table)
    id_limit, anchor_limit, lowest_count, tallied, node_count = runner.one(
        "baskets/bounds", all_nodes=catalog.nodes, nodes=nodes, groups=groups, coding=coding
    )
    # If no line was a repeat, the tally has the counts. Around anchors, it covers only some baskets.
    to_count = table if coding.anchor or tallied != _line_count(lengths) else None
    items = runner.table("baskets/items", baskets=to_count, nodes=nodes, groups=groups, flags=coding.flags, again=False)
    conflicts = runner.table("baskets/conflicts", items=items, taxonomy=catalog.taxonomy) if catalog.taxonomy else None
    restricted = bool(conflicts or lines.attributes or runner.shared["absent"])
    node_count += items.rows // 2 if runner.shared["absent"] else 0
    return Baskets(
        table, items, groups, codes, lengths, id_limit, anchor_limit, lowest_count, conflicts, restricted, node_count
    )


def _line_count(lengths: Mapping[int, int]) -> int:
    return sum(length * baskets for length, baskets in lengths.items())


def _prefixes(catalog: Catalog) -> list[str]:
    return sorted((f"{name}=" for name in catalog.lines.attributes), key=len, reverse=True)


def length_counts(runner: Runner, table: Relation) -> dict[int, int]:
    return dict(runner.fetch("baskets/lengths", baskets=table))


def _gather(runner: Runner, catalog: Catalog, codes: Relation, coding: Coding, all_coded: bool) -> Relation:
    """In as many slices of the baskets as memory needs."""
    lines = catalog.lines.relation
    ancestors = catalog.members.rows / max(catalog.item_count, 1) if catalog.members else 1
    slices = math.ceil(catalog.line_count * ancestors * _BYTES_A_LINE / runner.engine.memory) or 1
    scattered = (
        catalog.line_count > _LINES_WORTH_SORTING
        and runner.one("baskets/scattered", lines=lines, probe=_LINES_TO_PROBE)[0]
    )
    parts: list[Table] = []
    for number in range(slices):
        first = sum(part.rows for part in parts)
        parts.append(
            runner.table(
                "baskets/gather",
                lines=lines,
                codes=codes,
                coding=coding,
                all_coded=all_coded,
                scattered=scattered,
                slices=slices,
                slice=number,
                first=first,
            )
        )
    return runner.union(parts)


def at_count(runner: Runner, baskets: Baskets, min_count: int) -> Baskets:
    """The same baskets under a higher threshold."""
    columns = [column.name for column in runner.columns(baskets.items)]
    items = runner.table("baskets/raised", items=baskets.items, columns=columns, min_count=min_count)
    return replace(baskets, items=items, lowest_count=min_count)
