"""The commands whose rows are about baskets: `recommend` and `baskets`."""

from collections.abc import Sequence
from dataclasses import replace

from sqlmine.commands.call import Call, Outcome
from sqlmine.commands.stored_rules import apply_rules, inherit
from sqlmine.db.steps import Relation
from sqlmine.items.dictionary import Dictionary
from sqlmine.items.shapes import Lines
from sqlmine.model.errors import InputError
from sqlmine.model.kinds import RULES, ascending
from sqlmine.model.specs import Ranking
from sqlmine.model.summary import Summary
from sqlmine.model.words import counted
from sqlmine.results.columns import with_users_names
from sqlmine.results.stored import Stored

DEFAULT_OFFERS = 5


def recommend(call: Call) -> Outcome:
    applied = apply_rules(call)
    runner, labels = call.runner, applied.dictionary.labels
    lists = [name for name in applied.stored.lists if name.startswith("antecedent")]
    stored_labels = "consequent_labels" in applied.stored.lists
    own = ["item", *["label"] * bool(labels or stored_labels), "rank", "confidence", "lift", *lists]
    offers = runner.table(
        "commands/apply/offers",
        rules=applied.rules,
        members=applied.members,
        shown=lists,
        labels=labels,
        stored_labels=stored_labels,
    )
    rows = runner.step(
        "commands/apply/recommendations",
        held=applied.counter.baskets_of(offers),
        lines=applied.dictionary.lines,
        offers=offers,
        baskets=applied.counter.baskets.table,
        top=call.options.spec(Ranking).top or DEFAULT_OFFERS,
        shown=own,
    )
    return _outcome(applied.call, applied.dictionary.lines, rows, own, applied.summary(), ["rank"])


def baskets(call: Call) -> Outcome:
    stored = ranges = None
    if "rules" in call.options.given:
        if call.options.given.keys() & {"bins", "merge"}:
            raise InputError("With --rules, the stored ranges are used, so --bins and --merge have no meaning.")
        call, stored, ranges = inherit(call)
    runner, given = call.runner, call.options.given
    if not all(given.keys() & side for side in RULES.sides.items()):
        raise InputError("baskets needs a rule: --antecedent ITEM and --consequent ITEM.")
    dictionary = call.read_dictionary(ranges)
    tests = {
        side: [_condition(dictionary, stored, item, side) for item in given.get(side, ())] for side in RULES.item_lists
    }
    tested = runner.table(
        "commands/apply/tested", lines=dictionary.lines, nodes=dictionary.nodes, members=dictionary.members, tests=tests
    )
    rows = runner.filter(tested, "fires")
    fires, holds = runner.aggregate(rows, "count(*)", "count(case when holds then 1 end)")
    runner.notes.append(f"The rule holds in {counted(holds, 'basket')}, and fails in {fires - holds:,}.")
    return _outcome(
        call, dictionary.lines, rows, ["holds"], Summary(call.kind.noun, tested.rows, dictionary.item_count)
    )


def _condition(dictionary: Dictionary, stored: Stored | None, item: str, option: str) -> str:
    """An item that the data lacks is a mistake, unless the stored rules know it: then it is in no basket."""
    if stored and not dictionary.knows(item):
        mentioned = dictionary.runner.step("commands/apply/mentioned", rules=stored.source.relation, lists=stored.lists)
        if replace(dictionary, nodes=mentioned, labels=None).knows(item):
            dictionary.runner.notes.append(f"No basket of this data holds {item!r}.")
            return "false"
    return dictionary.condition([item], option)


def _outcome(
    call: Call, lines: Lines, rows: Relation, own: Sequence[str], summary: Summary, then: Sequence[str] = ()
) -> Outcome:
    order = ascending([*(column.name for column in lines.by + lines.basket), *then])
    named = with_users_names(call.runner, rows, lines, own, by_basket=True)
    return Outcome(named, order, summary, call.metadata(summary, lines))
