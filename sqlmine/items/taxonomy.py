"""Reads a taxonomy into each item's ancestors, and the pairs of nodes that may not meet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmine.db.engine import NUMBERS, Column, Kind
from sqlmine.db.quoting import as_text, quote
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Table
from sqlmine.model.errors import InputError
from sqlmine.model.specs import Hierarchy, InputSpec
from sqlmine.sources.files.reading import NO_BREAK_SPACES
from sqlmine.sources.local import is_side_file
from sqlmine.sources.side_tables import lookup_source
from sqlmine.sources.source import Source

_MOST_EDGES_TO_FIND_A_CYCLE_IN = 100_000


@dataclass(frozen=True)
class Taxonomy:
    """`ancestors` has the columns node and ancestor; `conflicts` has node and other, each pair in one order."""

    ancestors: Relation
    conflicts: Relation
    known: Relation  # node: every item that it lists
    kind: Kind
    leaves_take_part: bool = True


def matching(column: Column, kind: Kind, *, text: bool = True) -> str:
    """A second table's key, spelled as items of that kind are: 7.0 is the item 7."""
    key = quote(column.name)
    if column.kind in NUMBERS and column.kind != kind and kind in ("integer", "double"):
        key = f"cast({key} as {'bigint' if kind == 'integer' else 'double'})"
    return f"nullif({as_text(key)}, '')" if text else key


def with_any_spaces(runner: Runner, table: Source, columns: list[Column], tally: Table) -> Source:
    """A text file's no-break spaces are read as spaces. So a key, the first of `columns`, matches with either kind."""
    if columns[0].kind != "text":
        return table
    names = [column.name for column in columns]
    rows = runner.step("items/respelled_keys", table=table.relation, columns=names, tally=tally, spaces=NO_BREAK_SPACES)
    return replace(table, relation=rows)


def read_taxonomy(runner: Runner, source: Source, kind: Kind, tally: Table, spec: InputSpec) -> Taxonomy:
    tree = spec.hierarchy
    names = tree.levels or (tree.child or "", tree.parent or "")
    table = lookup_source(runner, tree.taxonomy, names, spec.file, source)
    if kind == "text" and (source.is_file or is_side_file(tree.taxonomy)):
        key = table.column(names[0], "levels" if tree.levels else "child")
        others = table.pick(names[1:], "levels" if tree.levels else "parent")
        table = with_any_spaces(runner, table, list(dict.fromkeys([key, *others])), tally)
    if tree.levels:
        return _from_levels(runner, table, kind, tree)
    return _from_edges(runner, table, table.column(names[0], "child"), table.column(names[1], "parent"), kind)


def _from_levels(runner: Runner, table: Source, kind: Kind, tree: Hierarchy) -> Taxonomy:
    leaf, *upper = levels = table.pick(tree.levels, "levels")
    rows = runner.table("items/taxonomy/rows", taxonomy=table.relation, key=matching(leaf, kind), levels=upper)
    taking_part, leaves = levels_taking_part(levels, tree.at_level)
    ancestors = runner.step("items/taxonomy/level_ancestors", rows=rows, levels=taking_part)
    conflicts = runner.step("items/taxonomy/level_conflicts", rows=rows, levels=taking_part)
    return Taxonomy(ancestors, conflicts, rows, "text", leaves)


def levels_taking_part(levels: list[Column], at_level: Sequence[str]) -> tuple[list[str], bool]:
    """The upper levels that --at-level keeps, under names of our own; and whether it keeps the items."""
    chosen = Source("", levels).pick(at_level, "at_level") or levels
    return [f"level_{number}" for number, level in enumerate(levels) if number and level in chosen], levels[0] in chosen


def _from_edges(runner: Runner, table: Source, child: Column, parent: Column, kind: Kind) -> Taxonomy:
    text = not (kind == "integer" and {child.kind, parent.kind} <= set(NUMBERS))
    ends = {"node": matching(child, kind, text=text), "ancestor": matching(parent, kind, text=text)}
    edges = runner.keep(runner.select(table.relation, ends))
    closure, before = runner.table("items/taxonomy/closure", paths=edges), None
    while before is None or closure.rows > before.rows:
        _refuse_cycle(runner, closure, edges)
        closure, before = runner.table("items/taxonomy/closure", paths=closure), closure
        runner.drop([before])
    conflicts = runner.select(closure, {"node": "node", "other": "ancestor"})
    return Taxonomy(closure, conflicts, runner.step("items/taxonomy/edge_nodes", edges=edges), "text" if text else kind)


def _refuse_cycle(runner: Runner, closure: Table, edges: Table) -> None:
    found = runner.fetch("items/taxonomy/cycle", closure=closure, edges=edges, up_to=_MOST_EDGES_TO_FIND_A_CYCLE_IN)
    if not found:
        return
    parent = dict(found)
    path: dict[object, int] = {}
    node = found[0][0]
    while node not in path and node in parent:
        path[node], node = len(path), parent[node]
    cycle = [*list(path)[path.get(node, 0) :], node]
    raise InputError(f"The taxonomy has a cycle: {' → '.join(map(str, cycle))}. Remove one of these edges.")
