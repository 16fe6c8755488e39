"""The command `evaluate`: stored rules, recounted on other data."""

from sqlmine.commands.call import Call, Outcome
from sqlmine.commands.stored_rules import KEPT_MEASURES, apply_rules
from sqlmine.mining import measures
from sqlmine.mining.given import count_given
from sqlmine.output.order import best_first, result_columns


def evaluate(call: Call) -> Outcome:
    wanted = measures.wanted(call.options)
    applied = apply_rules(call)
    runner, baskets, by = call.runner, applied.baskets, applied.stored.by
    sets = runner.table("apply/rule_sets", members=applied.members)
    counts = runner.union(count_given(runner, baskets, sets))
    previous = {f"previous_{name}": name for name in KEPT_MEASURES}
    carried = {name: name for name in [*runner.shared["by"], *applied.stored.lists]} | previous
    recounted = runner.table(
        "apply/recounted", rules=applied.rules, sets=sets, counts=counts, groups=baskets.groups, carried=carried
    )
    rows = measures.measure_rules(runner, recounted, wanted.used)
    silent, held = runner.aggregate(
        rows,
        "count(case when antecedent_count = 0 then 1 end)",
        "count(case when confidence >= 0.9 * previous_confidence then 1 end)",
    )
    runner.notes.append(f"{held:,} of the rules keep at least 90% of their confidence, and {silent:,} never fire.")

    groups = [(name, f"found.group_{number}") for number, name in enumerate(by, 1)]
    columns = result_columns(groups, [*applied.stored.lists, *wanted.shown, *previous])
    summary = applied.summary("rule")
    return Outcome(
        runner.view("result/columns", rows=rows, columns=columns, groups=None),
        best_first(applied.stored.lists, wanted.sort_by, wanted.descending, by),
        summary,
        applied.call.metadata(summary, applied.catalog.lines.ranges, kind="rules"),
    )
