"""Reads a taxonomy into each item's ancestors, and the pairs of nodes that may not meet."""

from dataclasses import dataclass, replace

from sqlmine.engines.base import NUMBERS, Column, Kind
from sqlmine.errors import InputError
from sqlmine.input.local import is_side_file
from sqlmine.input.reading import NO_BREAK_SPACES
from sqlmine.input.side_tables import lookup_source
from sqlmine.input.sources import Source, as_text
from sqlmine.options import Options
from sqlmine.quoting import quote
from sqlmine.runner import Relation, Runner, Table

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
    rows = runner.view("items/respelled_keys", table=table.relation, columns=names, tally=tally, spaces=NO_BREAK_SPACES)
    return replace(table, relation=rows)


def read_taxonomy(runner: Runner, source: Source, kind: Kind, tally: Table, options: Options) -> Taxonomy:
    names = options.levels or (options.child or "", options.parent or "")
    table = lookup_source(runner, options.taxonomy, names, options, alone=not source.is_file)
    if kind == "text" and (source.is_file or is_side_file(options.taxonomy)):
        key = table.column(names[0], "levels" if options.levels else "child")
        others = table.pick(names[1:], "levels" if options.levels else "parent")
        table = with_any_spaces(runner, table, list(dict.fromkeys([key, *others])), tally)
    if options.levels:
        return _from_levels(runner, table, kind, options)
    return _from_edges(runner, table, table.column(names[0], "child"), table.column(names[1], "parent"), kind)


def _from_levels(runner: Runner, table: Source, kind: Kind, options: Options) -> Taxonomy:
    leaf, *upper = levels = table.pick(options.levels, "levels")
    chosen = Source(table.relation, levels).pick(options.at_level, "at_level") or levels
    rows = runner.table("taxonomy/rows", taxonomy=table.relation, key=matching(leaf, kind), levels=upper)
    taking_part = [f"level_{number}" for number, level in enumerate(upper, 1) if level in chosen]
    ancestors = runner.view("taxonomy/level_ancestors", rows=rows, levels=taking_part)
    conflicts = runner.view("taxonomy/level_conflicts", rows=rows, levels=taking_part)
    return Taxonomy(ancestors, conflicts, rows, "text", leaf in chosen)


def _from_edges(runner: Runner, table: Source, child: Column, parent: Column, kind: Kind) -> Taxonomy:
    text = not (kind == "integer" and {child.kind, parent.kind} <= set(NUMBERS))
    ends = {"node": matching(child, kind, text=text), "ancestor": matching(parent, kind, text=text)}
    edges = runner.table("shape/columns", source=table.relation, columns=ends)
    closure, before = runner.table("taxonomy/closure", paths=edges), None
    while before is None or closure.rows > before.rows:
        _refuse_cycle(runner, closure, edges)
        closure, before = runner.table("taxonomy/closure", paths=closure), closure
        runner.drop([before])
    conflicts = runner.view("shape/columns", source=closure, columns={"node": "node", "other": "ancestor"})
    return Taxonomy(closure, conflicts, runner.view("taxonomy/edge_nodes", edges=edges), "text" if text else kind)


def _refuse_cycle(runner: Runner, closure: Table, edges: Table) -> None:
    found = runner.fetch("taxonomy/cycle", closure=closure, edges=edges, up_to=_MOST_EDGES_TO_FIND_A_CYCLE_IN)
    if not found:
        return
    parent = dict(found)
    path: dict[object, int] = {}
    node = found[0][0]
    while node not in path and node in parent:
        path[node], node = len(path), parent[node]
    cycle = [*list(path)[path.get(node, 0) :], node]
    raise InputError(f"The taxonomy has a cycle: {' → '.join(map(str, cycle))}. Remove one of these edges.")
