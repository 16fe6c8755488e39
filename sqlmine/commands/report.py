"""The command `report`: a stored result, as a page or in another file format."""

from pathlib import Path

from sqlmine.commands.call import Call, Outcome
from sqlmine.model.errors import InputError
from sqlmine.model.kinds import BACKTEST, CHANGES, ITEMSETS, OFFERS, RULES, SEQUENCES, SUBSTITUTES, ascending
from sqlmine.model.specs import Output, Shape
from sqlmine.model.summary import Summary
from sqlmine.results.metadata import key_count
from sqlmine.results.order import stored_order
from sqlmine.results.paths import check_kind
from sqlmine.results.stored import open_stored
from sqlmine.sources.local import is_local

_KINDS = (RULES, ITEMSETS, SEQUENCES, SUBSTITUTES, CHANGES, BACKTEST, OFFERS)


def report(call: Call) -> Outcome:
    if not (file := call.options.spec(Output).output):
        raise InputError("report needs --output, such as --output report.html.")
    if is_local(call.database, Shape()) == bool(call.table):
        raise InputError("report takes a DATABASE and the table of RULES in it, or a saved file by itself.")
    stored = open_stored(call.runner, call.table or call.database, _KINDS)
    kind, metadata = stored.kind, stored.metadata
    check_kind(Path(file), kind)
    if not metadata and not file.lower().endswith((".html", ".xlsx")):
        formats = "FILE.xlsx" if kind is OFFERS else "FILE.html or FILE.xlsx"
        raise InputError(f"This result has lost what it was mined with, so only --output {formats} can be made of it.")
    keys = key_count(stored.names, metadata)
    order = ascending(stored.names[:keys]) + stored_order(kind, metadata, stored.names[keys:])
    summary = Summary(kind.noun, metadata.get("baskets"), metadata.get("items"), metadata.get("min_count"))
    if kind is SEQUENCES:
        summary.unit = "entity"
    return Outcome(stored.source.relation, order, summary, metadata)
