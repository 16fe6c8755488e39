"""Counts that are expected among like baskets."""

import math
from collections import defaultdict
from fractions import Fraction

from .items import is_empty
from .measures import ratio

CONTROLS = ["expected_count", "adjusted_lift", "z"]


def band(size):
    digits = f"{size:b}"
    return int(digits[:3].ljust(len(digits), "0"), 2)


def strata(group, options):
    """The baskets of each stratum."""
    found = defaultdict(set)
    for basket, lines in group.lines.items():
        bought = (
            {row["item"] for _, row in lines if not is_empty(row["item"])} if "item" in options else group.items[basket]
        )
        size = len(bought) if options.get("control_for_size") else 0
        if size != 1:
            found[band(size), *(lines[0][1][column] for column in options.get("control_for", []))].add(basket)
    return list(found.values())


def signed_root(sign, square):
    """Equal squares give equal doubles, so that ties are ties."""
    return None if square is None else math.copysign(math.sqrt(square), sign)


def controlled(group, strata, one, other):
    n, a, c = group.count(one | other), group.holders(one), group.holders(other)
    expected = sum(Fraction(len(a & stratum) * len(c & stratum), len(stratum)) for stratum in strata)
    z = signed_root(n - expected, ratio((n - expected) ** 2, expected))
    return dict(zip(CONTROLS, [Fraction(expected), ratio(n, expected), z], strict=True))
