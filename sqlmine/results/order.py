"""The order in which a stored result's rows were printed."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlmine.model.kinds import BACKTEST, OFFERS, RULES, Computed, Order, ResultKind, ascending
from sqlmine.results.metadata import Metadata

POPULAR_LAST = ascending([Computed("method", "{} = 'popular'"), "method"])
_FIXED = {BACKTEST.name: POPULAR_LAST, OFFERS.name: ascending(["rank"])}


def ordering_options(kind: ResultKind, metadata: Metadata, own: Sequence[str]) -> Mapping[str, Any]:
    """The options of the run. If they were lost, the `own` columns of rules still tell of a cover or a control."""
    told = {"cover": "new_count" in own, "control_for": "adjusted_lift" in own} if kind is RULES else {}
    return dict(metadata.get("options", told))


def stored_order(kind: ResultKind, metadata: Metadata, own: Sequence[str]) -> Order:
    """That of the rows of one group or basket."""
    return _FIXED.get(kind.name) or kind.stored_order(ordering_options(kind, metadata, own), own)
