"""The command `baskets`: where a rule holds, and where it fails."""

from dataclasses import replace

from sqlmine.commands.call import Call, Outcome
from sqlmine.commands.stored_rules import inherit
from sqlmine.items.dictionary import Dictionary
from sqlmine.model.errors import InputError
from sqlmine.model.kinds import RULES
from sqlmine.model.summary import Summary
from sqlmine.model.words import counted
from sqlmine.results.stored import Stored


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
    return call.outcome(
        rows, dictionary.lines, ["holds"], (), Summary(call.kind.noun, tested.rows, dictionary.item_count)
    )


def _condition(dictionary: Dictionary, stored: Stored | None, item: str, option: str) -> str:
    """An item that the data lacks is a mistake, unless the stored rules know it: then it is in no basket."""
    if stored and not dictionary.knows(item):
        mentioned = dictionary.runner.step("commands/apply/mentioned", rules=stored.source.relation, lists=stored.lists)
        if replace(dictionary, nodes=mentioned, labels=None).knows(item):
            dictionary.runner.notes.append(f"No basket of this data holds {item!r}.")
            return "false"
    return dictionary.condition([item], option)
