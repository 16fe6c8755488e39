"""The command `evaluate`: stored rules, recounted on other data."""

from sqlmine.commands.call import Call, Outcome
from sqlmine.commands.stored_rules import apply_rules
from sqlmine.counting import listed
from sqlmine.model.kinds import ascending
from sqlmine.model.specs import Ranking
from sqlmine.patterns.measures import measure_rules
from sqlmine.patterns.wanted import wanted_of
from sqlmine.results.columns import check_names
from sqlmine.results.stored import KEPT_MEASURES


def evaluate(call: Call) -> Outcome:
    runner, ranking = call.runner, call.options.spec(Ranking)
    wanted = wanted_of(call.kind, ranking)
    applied = apply_rules(call)
    stored, lines, counter = applied.stored, applied.dictionary.lines, applied.counter
    previous = {f"previous_{name}": name for name in KEPT_MEASURES}
    own = [*stored.lists, *wanted.shown, *previous]
    check_names(stored.source.pick(stored.by, "rules"), own)

    sets = runner.table("commands/apply/rule_sets", members=applied.members)
    recounted = runner.table(
        "commands/apply/recounted",
        rules=applied.rules,
        sets=sets,
        counts=listed(runner, counter.count_sets(sets)),
        groups=counter.baskets.groups,
        carried={name: name for name in [*lines.group_cells, *stored.lists]} | previous,
    )
    rows = measure_rules(runner, recounted, wanted.used)
    silent, held = runner.aggregate(
        rows,
        "count(case when antecedent_count = 0 then 1 end)",
        "count(case when confidence >= 0.9 * previous_confidence then 1 end)",
    )
    runner.notes.append(f"{held:,} of the rules keep at least 90% of their confidence, and {silent:,} never fire.")

    # A group that this data lacks still has its rules, so the groups are those that were stored.
    columns = {name: f"found.{cell}" for name, cell in zip([*stored.by, *own], [*lines.group_cells, *own], strict=True)}
    summary = applied.summary()
    return Outcome(
        runner.step("results/columns", rows=rows, columns=columns, groups=None),
        ascending(stored.by) + call.kind.order(ranking.sort_by, stored.lists),
        summary,
        applied.call.metadata(summary, lines),
    )
