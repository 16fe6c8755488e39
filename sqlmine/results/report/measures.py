"""How the measures read, in the table and in tooltips."""

import math

from sqlmine.model.kinds import VALUES
from sqlmine.results.numbers import is_share, is_whole

#: A sentence for each measure that the page explains under its table. `{basket}` is the word for a basket.
MEANINGS = {
    "count": "is the number of {basket}s with all of the items.",
    "support": "is their share of all {basket}s.",
    "confidence": "is the share of {basket}s with the “if” items that have the “then” items too.",
    "lift": "is how many times likelier that is than among all {basket}s: 1 means no link.",
    "improvement": "is the confidence less that of the best rule with only some, or none, of the “if” items.",
    "entity_count": "is the number of different entities, such as customers, behind the count.",
    "expected_count": "is the count that chance would give among like {basket}s.",
    "adjusted_lift": "is the count over the expected count: 1 means no link.",
    "new_count": "is the count among the {basket}s that lack the “if” items of each earlier rule.",
    "new_confidence": "is the confidence among those {basket}s.",
    "target_support": "is the share of the target's {basket}s with all of the items.",
    "difference": "is that share less the baseline's, in percentage points.",
    "ratio": "is the target's share over the baseline's.",
    "z": "is the gap in standard errors: the further from 0, the less it looks like chance.",
    "p_adjusted": "is the risk that a row is only chance, allowing for all that could have been found.",
    "baskets": "is the number of held-out {basket}s from which an item was hidden.",
    "offered": "is how many of them got any offer.",
    "hits": "is how many were offered the hidden item.",
    "hit_rate": "is the hits as a share of the {basket}s.",
}
MEANINGS_IN_STEPS = {
    "length": "is the number of items in all of the steps.",
    "count": "is the number of entities that took the steps in this order.",
    "support": "is their share of all entities.",
    "confidence": "is the share that went on to the last step, of those that took the steps before it.",
    "lift": "is the confidence over the share of all entities that have the last step at any time. "
    "Order and gaps lower it, so it can be below 1 for steps that are linked.",
}


def title_of(measure: str) -> str:
    return measure.replace("_", " ").capitalize()


def as_text(measure: str, value: float | None) -> str:
    if value is None or math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    if is_whole(measure):
        return f"{value:,.0f}"
    if measure == "expected_count" and value >= 1:
        return f"{value:,.1f}"
    if is_share(measure):
        return ">99.9%" if 0.999 < value < 1 else f"{three_digits(value * 100)}%"
    if value == 0 or abs(value) >= 1 or measure in VALUES:
        return f"{value:,.2f}"
    return f"{value:.1e}" if abs(value) < 0.001 else three_digits(value)


def three_digits(value: float) -> str:
    exponent = int(f"{value:.2e}".partition("e")[2])
    return f"{value:,.{max(0, 2 - exponent)}f}"
