"""The commands `rules` and `itemsets`."""

from sqlmine.commands.call import Call, Outcome
from sqlmine.commands.hint import hint
from sqlmine.mining import measures
from sqlmine.mining.itemsets import Found, KeyCollision
from sqlmine.mining.patterns import Patterns
from sqlmine.output.order import best_first, result_columns
from sqlmine.runner import Relation, Runner
from sqlmine.summary import Summary, counted


def mine(call: Call) -> Outcome:
    runner, options = call.runner, call.options
    wanted = measures.wanted(options)
    runner.shared["absent"] = bool(options.max_absent)
    catalog = call.read_catalog()
    patterns = Patterns(runner, catalog, options)
    by = [column.name for column in catalog.lines.by]
    columns = result_columns(catalog.lines.group_columns, patterns.lists + wanted.shown)
    found, rows, min_count = _with_distinct_keys(patterns)
    if by:
        groups = found.baskets.groups.rows
        [filled] = runner.aggregate(rows, "count(distinct grp)")
        runner.notes.append(f"{counted(groups, 'group')}, of which {groups - filled:,} left empty.")
    if found.cut_short and options.max_len == options.longest:
        runner.notes.append(f"--max-len {options.max_len} ended the search; there may be longer patterns.")

    levels = [level for level in found.lattice.levels.values() if level.joined or level.level == 1]
    summary = Summary(options.command[:-1], found.baskets.total, catalog.item_count, min_count, levels=levels)
    if options.command == "rules":
        summary.min_confidence = float(options.min_confidence)
    return Outcome(
        runner.view("result/columns", rows=rows, columns=columns, groups=catalog.lines.groups),
        best_first(patterns.lists, wanted.sort_by, wanted.descending, by),
        summary,
        call.changed(by=tuple(by) or None).metadata(summary, catalog.lines.ranges),
        hint=lambda: hint(call, catalog),
        steps=_steps(runner, patterns, found) if options.keep_steps else {},
    )


def _with_distinct_keys(patterns: Patterns) -> tuple[Found, Relation, int | None]:
    while True:
        try:
            return patterns.find()
        except KeyCollision:
            patterns.runner.shared["seed"] += 1


def _steps(runner: Runner, patterns: Patterns, found: Found) -> dict[str, Relation]:
    """The lecture's C and F tables."""
    lattice, lines = found.lattice, patterns.catalog.lines

    def step(itemsets: Relation, length: int, holds: str) -> str:
        items = found.baskets.items
        return runner.view("result/step", itemsets=itemsets, length=length, holds=holds, items=items, lines=lines)

    steps: dict[str, Relation] = {"c1": step(patterns.coder.catalog.nodes, 1, "nodes")}
    for length in lattice.frequent:
        if length in lattice.candidates:
            steps[f"c{length}"] = step(runner.union(lattice.candidates[length]), length, "candidates")
        steps[f"f{length}"] = step(lattice.level(length), length, "frequent")
    return steps
