"""The command `report`: a stored result, as a page or in another file format."""

from sqlmine.commands.call import Call, Outcome
from sqlmine.errors import InputError
from sqlmine.input.files import is_file
from sqlmine.input.frames import is_frame
from sqlmine.input.stored import RULE_SHAPE, open_stored
from sqlmine.mining.measures import sort_order
from sqlmine.output.order import best_first
from sqlmine.summary import Summary


def report(call: Call) -> Outcome:
    if not call.options.output:
        raise InputError("report needs --output, such as --output report.html.")
    by_itself = is_file(call.database, call.options.basket_per_line) or is_frame(call.database)
    if by_itself == bool(call.table):
        raise InputError("report takes a DATABASE and the table of RULES in it, or a saved file by itself.")
    stored = open_stored(call.runner, call.table or call.database, [RULE_SHAPE, "items count support"])
    kind = "rules" if "antecedent" in stored.names else "itemsets"
    metadata = stored.metadata
    if not metadata and not call.options.output.lower().endswith(".html"):
        raise InputError("This result has lost what it was mined with, so only --output FILE.html can be made of it.")
    order = best_first(stored.names, *sort_order(metadata.get("options", {}).get("sort_by"), kind), stored.by)
    summary = Summary(kind[:-1], metadata.get("baskets"), metadata.get("items"), metadata.get("min_count"))
    return Outcome(stored.source.relation, order, summary, metadata)
