"""The command `sequences`."""

from dataclasses import replace

from sqlmine.commands.call import Call, Outcome
from sqlmine.items.baskets import Coding
from sqlmine.items.dictionary import Dictionary
from sqlmine.items.events import Log
from sqlmine.items.times import clock_of
from sqlmine.model.errors import InputError
from sqlmine.model.specs import GROUP_COUNT, SequenceSpec
from sqlmine.model.summary import Summary
from sqlmine.patterns.sequences import sequence_rows
from sqlmine.patterns.wanted import wanted_of
from sqlmine.search.sequence_threshold import find_sequences
from sqlmine.search.threshold import DEFAULT_LOWEST_COUNT

_NARROWING = [
    *("min_support", "min_count", "min_confidence", "min_lift", "having", "min_gap", "max_gap", "max_span", "adjacent"),
]


def sequences(call: Call) -> Outcome:
    runner, spec, ranking, shape = call.runner, call.options.spec(SequenceSpec), call.options.ranking, call.input.shape
    if spec.only == "generators":
        raise InputError("For sequences, --only takes closed or maximal.")
    if not (shape.sequence_per_line or (shape and shape.basket and shape.time)):
        raise InputError(
            "Say whose history a row belongs to, when it happened, and what: --entity COLS --time COL --item COL. "
            "For a file in SPMF's format, give --sequence-per-line."
        )
    wanted = wanted_of(call.kind, ranking)
    dictionary = call.read_dictionary()
    lines = dictionary.lines
    assert lines.time
    log = Log(dictionary, _coding(dictionary, spec), clock_of(runner, lines.relation, lines.time, spec.timing))
    search = find_sequences(log, spec, ranking.top)
    rows = sequence_rows(search, wanted.having)

    lowest, highest = min(search.floors.values()), max(search.floors.values())
    if lowest != highest:
        runner.notes.append(f"The minimum count is from {lowest:,} to {highest:,}, by group.")
    if search.cut_short and search.spec.max_len == spec.max_len:
        runner.notes.append(f"--max-len {spec.max_len} ended the search; there may be longer patterns.")
    summary = Summary(call.kind.noun, log.entities.rows, dictionary.item_count, lowest if lowest == highest else None)
    summary.levels, summary.unit = search.counts, "entity"
    summary.min_confidence = None if spec.min_confidence is None else float(spec.min_confidence)
    outcome = call.best_of(rows, dictionary, replace(wanted, having=None), summary)
    if not call.options.given.keys() & _NARROWING:
        return outcome
    loose = call.command_line(**dict.fromkeys(_NARROWING))
    return replace(outcome, hint=lambda: ("Nothing met the thresholds and the gaps. To see what there is:", loose))


def _coding(dictionary: Dictionary, spec: SequenceSpec) -> Coding:
    lowest = GROUP_COUNT if dictionary.lines.by else 1 if spec.support else DEFAULT_LOWEST_COUNT
    return Coding(
        min_count=spec.support.min_count or lowest,
        min_support=spec.support.min_support,
        allowed=f"not {dictionary.condition(spec.exclude, 'exclude')}" if spec.exclude else None,
        flags={option: dictionary.condition(items, option) for option, items in spec.asked.items()},
    )
