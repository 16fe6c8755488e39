"""Gives an id to each item that could be frequent, and gathers each basket into a list of those ids."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Table
from sqlmine.items.dictionary import Dictionary
from sqlmine.items.shapes import Lines
from sqlmine.model.errors import LimitError
from sqlmine.model.shares import MOST_BASKETS

#: A count for each group, by its number; or one for all groups.
Counts = Mapping[int, int] | int

_BYTES_A_LINE = 60  # while lists are gathered; they cannot be spilled to disk
_LINES_WORTH_SORTING = 1_000_000
_LINES_TO_PROBE = 10_000


@dataclass(frozen=True)
class Coding:
    """Which nodes get an id, and what is kept of a basket. Conditions are on a node's `name`."""

    min_count: Counts
    min_support: Fraction | None = None
    min_lines: int = 0  # if given, it leaves out nodes even though they could be frequent
    allowed: str | None = None
    anchor: str | None = None  # these nodes get the first ids, and every itemset that is searched starts with one
    flags: Mapping[str, str] = field(default_factory=dict)  # each becomes a column of the items
    absent: bool = False
    key_seed: int = 0
    keeps_columns: bool = False  # whether a basket keeps the user's columns that identify it
    sample_seed: int | None = None


@dataclass(frozen=True)
class Ids:
    """What a template must know of the items' ids; see sql/items/ids.sql."""

    limit: int  # every id is below this
    anchor_limit: int  # ids from here on are no anchors; 0 if there are none
    absent: bool  # whether the odd id above an item's stands for its absence
    key_seed: int


@dataclass(frozen=True)
class Baskets:
    table: Relation  # basket (a number from 0), grp, commons, signature, items; and weight, draw and its own columns
    items: Table  # id, grp, name, family, clan, common, count, total, min_count, and the flags
    groups: Table  # grp, total, min_count
    codes: Relation  # grp, item, id: the ids that a line's item stands for
    ids: Ids
    lengths: Mapping[int, int]  # how many rows of the table hold each number of items
    total: int  # the number of baskets that they stand for
    heaviest: int | None  # the highest weight, if they have weights
    lowest_count: int  # the lowest threshold of any group
    conflicts: Table | None  # a, b: ids that the taxonomy keeps apart
    restricted: bool  # whether some items may not meet
    node_count: int  # the candidates of level 1

    @property
    def rows(self) -> int:
        return sum(self.lengths.values())

    @property
    def weighted(self) -> bool:
        return self.heaviest is not None

    @property
    def line_count(self) -> int:
        return _line_count(self.lengths)

    @property
    def pair_count(self) -> int:
        return sum(math.comb(length, 2) * baskets for length, baskets in self.lengths.items())

    def at_count(self, runner: Runner, counts: Counts) -> "Baskets":
        """The same baskets under a higher threshold."""
        columns = [column.name for column in runner.columns(self.items)]
        items = runner.table("items/raised", items=self.items, ids=self.ids, columns=columns, counts=counts)
        return replace(self, items=items, lowest_count=lowest_of(counts))

    def within(self, runner: Runner, table: Relation, *, weighted: bool = False) -> "Baskets":
        """With the rows of another table, such as some of these."""
        lengths, heaviest = _lengths(runner, table, weighted or self.weighted)
        return replace(self, table=table, lengths=lengths, heaviest=heaviest)

    def recounted(self, runner: Runner, groups: Table, flags: Mapping[str, str]) -> "Baskets":
        """With the items' counts in this table of baskets, under the totals and thresholds of other `groups`."""
        given = {"nodes": self.items, "groups": groups, "flags": flags, "again": True, "weighted": self.weighted}
        items = runner.table("items/frequent", ids=self.ids, baskets=self.table, **given)
        total, lowest = runner.aggregate(groups, "sum(total)", "min(min_count)")
        return replace(self, items=items, groups=groups, total=int(total or 0), lowest_count=lowest or 1)

    def part(self, runner: Runner, rows: Relation, coding: Coding, in_step: Counts | None = None) -> "Baskets":
        """Some of the baskets, as if there were no others. Each group keeps its row, even with no basket.

        Its threshold is the coding's, and at least the share that the counts `in_step` are of the whole group.
        """
        some = self.within(runner, runner.table("items/renumbered", baskets=rows, columns=self._columns(runner)))
        groups = runner.table("items/part_sizes", part=some, groups=self.groups, coding=coding, in_step=in_step)
        return some.recounted(runner, groups, coding.flags)

    def _columns(self, runner: Runner) -> list[str]:
        return [column.name for column in runner.columns(self.table) if column.name != "basket"]


def lowest_of(counts: Counts) -> int:
    return counts if isinstance(counts, int) else min(counts.values())


def code_baskets(runner: Runner, dictionary: Dictionary, coding: Coding) -> Baskets:
    runner.progress("Reading baskets")
    lines, taxonomy = dictionary.lines, dictionary.taxonomy
    groups = runner.table("items/group_sizes", lines=lines, baskets=None, coding=coding) if coding.min_support else None
    prefixes = sorted((f"{name}=" for name in lines.attributes), key=len, reverse=True)
    families = {"attributes": prefixes, "kinship": dictionary.kinship}
    nodes = runner.table("items/numbered", nodes=dictionary.nodes, groups=groups, coding=coding, **families)
    # If every line has a code, an inner join keeps every basket, and DuckDB looks small integers up in an array.
    every_item = (
        dictionary.every_item if dictionary.kind == "integer" and not (lines.by or dictionary.members) else None
    )
    codes = runner.table("items/codes", nodes=nodes, members=dictionary.members, every_item=every_item)
    table = _gather(runner, dictionary, codes, coding, all_coded=bool(every_item))
    groups = groups or runner.table("items/group_sizes", lines=lines, baskets=table, coding=coding)
    lengths, heaviest = _lengths(runner, table, lines.weighted)
    id_limit, anchor_limit, lowest_count, tallied, node_count, total = runner.one(
        "items/bounds", all_nodes=dictionary.nodes, nodes=nodes, groups=groups, coding=coding
    )
    if (total or 0) > MOST_BASKETS:
        raise LimitError(
            f"The weights add up to {total:,} baskets, and the limit is {MOST_BASKETS:,}. Divide --weight."
        )
    ids = Ids(id_limit, anchor_limit, coding.absent, coding.key_seed)
    # If no line was a repeat, the tally has the counts. Around anchors, it covers only some baskets.
    to_count = table if coding.anchor or lines.weighted or tallied != _line_count(lengths) else None
    items = runner.table(
        "items/frequent",
        baskets=to_count,
        nodes=nodes,
        groups=groups,
        ids=ids,
        flags=coding.flags,
        again=False,
        weighted=lines.weighted,
    )
    conflicts = runner.table("items/conflicts", items=items, conflicts=taxonomy.conflicts) if taxonomy else None
    restricted = bool(conflicts or lines.attributes or dictionary.kinship or coding.absent)
    node_count += items.rows // 2 if coding.absent else 0
    return Baskets(
        table,
        items,
        groups,
        codes,
        ids,
        lengths,
        int(total or 0),
        heaviest,
        lowest_count or 0,
        conflicts,
        restricted,
        node_count,
    )


def coded_alike(runner: Runner, dictionary: Dictionary, baskets: Baskets, lines: Lines) -> Relation:
    """A table like that of `baskets`, with its ids, of other lines."""
    coding = Coding(min_count=0, keeps_columns=True)
    return _gather(runner, replace(dictionary, lines=lines), baskets.codes, coding, all_coded=False)


def length_counts(runner: Runner, lists: Relation) -> dict[int, int]:
    return _lengths(runner, lists, False)[0]


def _lengths(runner: Runner, lists: Relation, weighted: bool) -> tuple[dict[int, int], int | None]:
    found = runner.fetch("items/lengths", lists=lists, weighted=weighted)
    heaviest = max((weight for *_, weight in found), default=1)
    return {length: rows for length, rows, _ in found}, heaviest if weighted else None


def _line_count(lengths: Mapping[int, int]) -> int:
    return sum(length * baskets for length, baskets in lengths.items())


def _gather(runner: Runner, dictionary: Dictionary, codes: Relation, coding: Coding, all_coded: bool) -> Relation:
    """In as many slices of the baskets as memory needs."""
    lines, capacity = dictionary.lines, runner.engine.capacity
    ancestors = dictionary.members.rows / max(dictionary.item_count, 1) if dictionary.members else 1
    slices = math.ceil(dictionary.line_count * ancestors * _BYTES_A_LINE / capacity.memory) or 1
    may_sort = capacity.has_arrays and dictionary.line_count > _LINES_WORTH_SORTING
    scattered = may_sort and runner.one("items/scattered", lines=lines, probe=_LINES_TO_PROBE)[0]
    how = {"coding": coding, "all_coded": all_coded, "scattered": scattered, "slices": slices}
    parts: list[Table] = []
    for number in range(slices):
        first = sum(part.rows for part in parts)
        parts.append(runner.table("items/baskets", lines=lines, codes=codes, slice=number, first=first, **how))
    return runner.union(parts)
