"""The commands `rules` and `itemsets`."""

from collections.abc import Mapping
from dataclasses import replace

from sqlmine.commands.call import Call, Outcome
from sqlmine.commands.hint import hint
from sqlmine.counting import Level
from sqlmine.db.steps import Relation
from sqlmine.items.dictionary import Dictionary
from sqlmine.model.kinds import COVERING, RULES, ascending
from sqlmine.model.specs import Ranking, RuleFilter, SearchSpec
from sqlmine.model.summary import Summary
from sqlmine.model.words import counted
from sqlmine.patterns.miner import Mined, Miner
from sqlmine.patterns.no_threshold import mine_without_threshold
from sqlmine.patterns.wanted import wanted_of
from sqlmine.results.columns import check_names, with_users_names
from sqlmine.search.itemsets import KeyCollision


def mine(call: Call) -> Outcome:
    runner, ranking = call.runner, call.options.ranking
    spec = call.options.spec(SearchSpec, rule_filter=call.options.spec(RuleFilter) if call.kind is RULES else None)
    wanted_of(call.kind, ranking, absent=bool(spec.question.max_absent))  # a wrong measure is told before any reading
    dictionary = call.read_dictionary()
    lines = dictionary.lines
    miner, mined = _with_distinct_keys(dictionary, spec, ranking)
    baskets, lattice = mined.found.counter.baskets, mined.found.lattice
    min_count = mined.least or baskets.lowest_count or spec.support.min_count
    if lines.by:
        if isinstance(counts := mined.found.counts, Mapping):
            lowest, highest = min(counts.values()), max(counts.values())
        else:
            lowest, highest = runner.aggregate(baskets.groups, "min(min_count)", "max(min_count)")
        if lowest != highest:
            min_count = None
            runner.notes.append(f"The minimum count is from {lowest:,} to {highest:,}, by group.")
        [filled] = runner.aggregate(mined.rows, "count(distinct grp)")
        runner.notes.append(
            f"{counted(baskets.groups.rows, 'group')}, of which {baskets.groups.rows - filled:,} left empty."
        )
    if lattice.cut_short and spec.bounds.max_len == lattice.max_len:
        runner.notes.append(f"--max-len {spec.bounds.max_len} ended the search; there may be longer patterns.")

    summary = Summary(call.kind.noun, baskets.total, dictionary.item_count, min_count)
    summary.levels = [
        each for length, each in sorted(lattice.counts.items()) if each.joined or each.frequent or length == 1
    ]
    summary.min_confidence = float(spec.rule_filter.min_confidence) if spec.rule_filter else None
    columns, order = (
        ([*miner.columns, *COVERING], ascending(["rank"])) if ranking.cover else (miner.columns, miner.order)
    )
    return replace(
        call.outcome(mined.rows, lines, columns, order, summary),
        hint=lambda: hint(call, dictionary, spec),
        steps=_steps(miner, mined) if spec.keep_steps else {},
    )


def _with_distinct_keys(
    dictionary: Dictionary, spec: SearchSpec, ranking: Ranking, seed: int = 0
) -> tuple[Miner, Mined]:
    miner = Miner(dictionary, spec, ranking, key_seed=seed)
    check_names(dictionary.lines.by, miner.columns)
    try:
        return miner, miner.at(None) if spec.support else mine_without_threshold(miner)
    except KeyCollision:
        return _with_distinct_keys(dictionary, spec, ranking, seed + 1)


def _steps(miner: Miner, mined: Mined) -> dict[str, Relation]:
    """The lecture's C and F tables."""
    runner, lattice, lines = miner.runner, mined.found.lattice, miner.dictionary.lines

    def named(rows: Relation) -> Relation:
        return with_users_names(runner, rows, lines, [each.name for each in runner.columns(rows)[1:]])

    def step(level: Level, counted: bool) -> Relation:
        return named(runner.step("commands/step", level=level, counted=counted, baskets=mined.found.counter.baskets))

    steps = {"c1": named(runner.select(miner.coder.dictionary.nodes, {"grp": "grp", "item_1": "name"}))}
    for length in sorted({part.length for part in lattice.parts}):
        if length in lattice.candidates:
            steps[f"c{length}"] = step(lattice.whole(lattice.candidates[length]), counted=False)
        steps[f"f{length}"] = step(lattice.level(length), counted=True)
    return steps
