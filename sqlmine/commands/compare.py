"""The command `compare`."""

from sqlmine.commands.call import Call, Outcome
from sqlmine.items.dictionary import read_dictionary
from sqlmine.items.sides import SIDES, on_sides
from sqlmine.model.errors import InputError
from sqlmine.model.specs import RuleFilter, SearchSpec
from sqlmine.model.summary import Summary
from sqlmine.model.words import counted
from sqlmine.patterns.comparison import compare_sides
from sqlmine.patterns.wanted import significant, wanted_of


def compare(call: Call) -> Outcome:
    runner, spec, ranking = call.runner, call.options.spec(SearchSpec), call.options.ranking
    if not call.input.user_sql.target:
        raise InputError('compare needs --target: a condition on the rows of one side, such as "week >= 40".')
    wanted = wanted_of(call.kind, ranking)
    source, lines = call.read_lines()
    lines = on_sides(runner, lines, has_baseline=bool(call.input.user_sql.baseline))
    dictionary = read_dictionary(runner, source, lines, call.input)
    compared = compare_sides(dictionary, spec, non_redundant=call.options.spec(RuleFilter).non_redundant)

    sides = [side.counter.baskets for side in compared.sides]
    for name, baskets in zip(SIDES, sides, strict=True):
        threshold = f", and the minimum count {baskets.lowest_count:,}" * (not lines.by)
        runner.notes.append(f"The {name} has {counted(baskets.total, 'basket')}{threshold}.")
    if spec.bounds.max_len and any(side.lattice.cut_short for side in compared.sides):
        runner.notes.append(f"--max-len {spec.bounds.max_len} ended the search; there may be longer patterns.")
    summary = Summary(call.kind.noun, sum(baskets.total for baskets in sides), dictionary.item_count)
    rows = runner.filter(compared.rows, significant(ranking)) if ranking.significance else compared.rows
    return call.best_of(rows, dictionary, wanted, summary)
