"""The command `report`: a stored result, as a page or in another file format."""

from sqlmine.commands.call import Call, Outcome
from sqlmine.model.errors import InputError
from sqlmine.model.kinds import ITEMSETS, RULES, ascending
from sqlmine.model.specs import Output, Shape
from sqlmine.model.summary import Summary
from sqlmine.results.stored import open_stored
from sqlmine.sources.local import is_local


def report(call: Call) -> Outcome:
    if not (file := call.options.spec(Output).output):
        raise InputError("report needs --output, such as --output report.html.")
    if is_local(call.database, Shape()) == bool(call.table):
        raise InputError("report takes a DATABASE and the table of RULES in it, or a saved file by itself.")
    stored = open_stored(call.runner, call.table or call.database, [RULES, ITEMSETS])
    kind, metadata = stored.kind, stored.metadata
    if not metadata and not file.lower().endswith((".html", ".xlsx")):
        raise InputError(
            "This result has lost what it was mined with, so only --output FILE.html or FILE.xlsx can be made of it."
        )
    order = ascending(stored.by) + kind.stored_order(metadata.get("options", {}), stored.names)
    summary = Summary(kind.noun, metadata.get("baskets"), metadata.get("items"), metadata.get("min_count"))
    return Outcome(stored.source.relation, order, summary, metadata)
