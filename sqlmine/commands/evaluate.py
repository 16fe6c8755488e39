"""The command `evaluate`: stored rules, recounted on other data."""

from dataclasses import replace

from sqlmine.commands.call import Call, Outcome
from sqlmine.commands.stored_rules import apply_rules, read_for_rules
from sqlmine.counting import listed
from sqlmine.model.kinds import ascending
from sqlmine.model.specs import Support
from sqlmine.patterns.measures import measure_rules
from sqlmine.patterns.shortlist import Shortlist
from sqlmine.patterns.wanted import wanted_of
from sqlmine.results.columns import check_names
from sqlmine.results.stored import KEPT_MEASURES

_PREVIOUS = {f"previous_{name}": name for name in KEPT_MEASURES}


def evaluate(call: Call) -> Outcome:
    runner, ranking = call.runner, call.options.ranking
    wanted = wanted_of(replace(call.kind, unlisted=tuple(_PREVIOUS)), ranking)
    applied = apply_rules(read_for_rules(call))
    stored, lines, counter = applied.stored, applied.dictionary.lines, applied.counter
    own = [*stored.lists, *(name for name in wanted.shown if name not in _PREVIOUS), *_PREVIOUS]
    check_names(stored.source.pick(stored.by, "rules"), own)

    sets = runner.table("commands/apply/rule_sets", members=applied.members)
    recounted = runner.table(
        "commands/apply/recounted",
        rules=applied.rules,
        sets=sets,
        counts=listed(runner, counter.count_sets(sets)),
        groups=counter.baskets.groups,
        carried={name: name for name in [*lines.group_cells, *stored.lists]} | _PREVIOUS,
    )
    rows = measure_rules(runner, recounted, wanted.used)
    silent, held = runner.aggregate(
        rows,
        "count(case when antecedent_count = 0 then 1 end)",
        "count(case when confidence >= 0.9 * previous_confidence then 1 end)",
    )
    runner.notes.append(f"{held:,} of the rules keep at least 90% of their confidence, and {silent:,} never fire.")

    min_count, order = call.options.spec(Support).min_count, call.kind.order(ranking.sort_by, stored.lists)
    for condition in filter(None, [min_count and f"count >= {min_count}", wanted.having]):
        rows = runner.filter(rows, str(condition))
    rows = Shortlist(runner, [*lines.group_cells, *own], order, lines.group_cells).of(rows, ranking)

    # A group that this data lacks still has its rules, so the groups are those that were stored.
    columns = {name: f"found.{cell}" for name, cell in zip([*stored.by, *own], [*lines.group_cells, *own], strict=True)}
    summary = applied.summary()
    return Outcome(
        runner.step("results/columns", rows=rows, columns=columns, groups=None),
        ascending(stored.by) + order,
        summary,
        applied.call.metadata(summary, lines),
    )
