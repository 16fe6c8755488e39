"""The command `substitutes`."""

from sqlmine.commands.call import Call, Outcome
from sqlmine.model.specs import SearchSpec
from sqlmine.model.summary import Summary
from sqlmine.model.words import counted
from sqlmine.patterns.substitutes import find_substitutes, frequent_items
from sqlmine.patterns.wanted import wanted_of


def substitutes(call: Call) -> Outcome:
    spec, wanted = call.options.spec(SearchSpec), wanted_of(call.kind, call.options.ranking)
    dictionary = call.read_dictionary()
    baskets = frequent_items(dictionary, spec)
    lowest, highest = call.runner.aggregate(baskets.items, "min(min_count)", "max(min_count)")
    call.runner.notes.append(f"Compared the {counted(baskets.items.rows, 'item')} whose own count reaches the minimum.")
    min_count = (lowest or baskets.lowest_count) if lowest == highest else None
    summary = Summary(call.kind.noun, baskets.total, dictionary.item_count, min_count)
    return call.best_of(find_substitutes(dictionary, baskets, spec), dictionary, wanted, summary)
