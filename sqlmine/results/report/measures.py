"""How the measures read, in the table and in tooltips."""

import math
import re

#: A sentence for each measure that the page explains under its table. `{basket}` is the word for a basket.
MEANINGS = {
    "count": "is the number of {basket}s with all of the items.",
    "support": "is their share of all {basket}s.",
    "confidence": "is the share of {basket}s with the “if” items that have the “then” items too.",
    "lift": "is how many times likelier that is than among all {basket}s: 1 means no link.",
}

_SHARE = re.compile(r"(previous_|antecedent_|consequent_)?(support|confidence)")
_WHOLE = re.compile(r"(.*_)?(count|length|baskets)")
_AMOUNT = re.compile(r"(basket_)?value")


def is_share(measure: str) -> bool:
    return bool(_SHARE.fullmatch(measure))


def title_of(measure: str) -> str:
    return measure.replace("_", " ").capitalize()


def as_text(measure: str, value: float | None) -> str:
    if value is None or math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    if _WHOLE.fullmatch(measure):
        return f"{value:,.0f}"
    if is_share(measure):
        return ">99.9%" if 0.999 < value < 1 else f"{three_digits(value * 100)}%"
    if value == 0 or abs(value) >= 1 or _AMOUNT.fullmatch(measure):
        return f"{value:,.2f}"
    return f"{value:.1e}" if abs(value) < 0.001 else three_digits(value)


def three_digits(value: float) -> str:
    exponent = int(f"{value:.2e}".partition("e")[2])
    return f"{value:,.{max(0, 2 - exponent)}f}"
