"""From the sequences that a search finds to the rows that a run reports."""

from contextlib import closing
from fractions import Fraction

from sqlmine.counting import Level, SequenceCounter
from sqlmine.db.steps import Relation
from sqlmine.items.events import Part
from sqlmine.items.times import Clock
from sqlmine.model.kinds import ARROW, JOINER
from sqlmine.model.specs import RuleFilter
from sqlmine.search.sequences import Gsp, counter_of


def _listed(search: Gsp) -> Relation:
    flags = list(search.log.coding.flags)
    return search.runner.step("patterns/sequences/listed", levels=search.levels, floors=search.floors, flags=flags)


def sequence_rows(search: Gsp, having: str | None) -> Relation:
    """The columns grp, and those of a result."""
    runner, log, spec = search.runner, search.log, search.spec
    is_filtered = spec.min_confidence is not None or spec.min_lift is not None
    wanted = RuleFilter(spec.min_confidence or Fraction(0), spec.min_lift) if is_filtered else None
    counts = runner.table("patterns/sequences/counts", levels=_on_all_entities(search))
    rows: Relation = runner.step(
        "patterns/sequences/measured", patterns=_listed(search), counts=counts, groups=log.groups, wanted=wanted
    )
    words = {"items": log.items, "labels": log.dictionary.labels, "arrow": ARROW, "joiner": JOINER}
    rows = runner.step("patterns/sequences/named", patterns=runner.keep(rows), **words)
    rows = runner.filter(rows, having) if having else rows
    if not spec.only or len(search.levels) == 1:
        return rows
    rows = _without_one_less(search, runner.keep(rows))
    may_skip_a_length = is_filtered or having or log.coding.flags or log.clock.has_gaps
    return _without_held(search, rows) if may_skip_a_length else rows


def _on_all_entities(search: Gsp) -> list[Level]:
    """The levels, with counts that a confidence can be taken from. The last is no part of any pattern."""
    log, runner, (singles, *longer) = search.log, search.runner, search.levels
    if not (log.coding.flags and longer):
        return search.levels
    with closing(counter_of(log, log.entities, search.spec)) as counter:
        levels = [singles.within(runner.keep(runner.select(counter.singles(), {"id": "pattern", "count": "count"})))]
        return levels + [counter.count(_uncounted(search, level), 0) for level in longer[:-1]]


def _uncounted(search: Gsp, level: Level) -> Level:
    columns = {name: name for name in ["id", "head", "tail", "middle", level.last, "grp"]}
    return level.within(search.runner.select(level.relation, columns))


def _without_one_less(search: Gsp, rows: Relation) -> Relation:
    """Most patterns that are not closed or maximal lose to one with one more item."""
    runner, beaten = search.runner, []
    for level in search.levels[1:]:
        reported = level.within(runner.table("patterns/sequences/reported", level=level, patterns=rows))
        beaten.append(runner.table("patterns/sequences/one_less", level=reported, only=search.spec.only))
    return runner.table("patterns/sequences/unbeaten", patterns=rows, beaten=runner.union(beaten))


def _without_held(search: Gsp, rows: Relation) -> Relation:
    """The rest are held against each other, as if each were an entity."""
    runner, beaten = search.runner, []
    columns = {
        "entity": f"cast({runner.spell.row_position()} as integer)",
        "length": "length",
        "codes": "codes",
        "count": "count",
    }
    wholes = runner.keep(runner.select(rows, columns))
    part = Part(runner.step("patterns/sequences/as_events", patterns=wholes), wholes.rows)
    with closing(SequenceCounter(runner, [part], Clock(), search.log.items.rows, one_a_step=False)) as counter:
        for level in search.levels[:-1]:
            if level.length > 1:
                counter.count(_uncounted(search, level), 0)
            given = {"level": level, "holders": counter.holders(), "patterns": wholes, "only": search.spec.only}
            beaten.append(runner.table("patterns/sequences/held", **given))
    return runner.step("patterns/sequences/unbeaten", patterns=rows, beaten=runner.union(beaten))
