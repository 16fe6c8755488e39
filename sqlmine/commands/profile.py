"""The command `profile`: what the baskets are like, and where to set the threshold."""

import math
from fractions import Fraction
from itertools import accumulate

from sqlmine.commands.call import Call, Outcome, Section
from sqlmine.mining.coder import GROUP_COUNT, Coder
from sqlmine.mining.itemsets import find_itemsets
from sqlmine.mining.threshold import DEFAULT_LOWEST_COUNT, find_threshold
from sqlmine.summary import Summary

_SUPPORTS = [Fraction(1, each) for each in (2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)]
_QUANTILES = {"smallest": 0.0, "median": 0.5, "90%": 0.9, "99%": 0.99, "largest": 1.0}
_COMMONEST = 10


def profile(call: Call) -> Outcome:
    runner = call.runner
    catalog = call.read_catalog()
    sizes = dict(runner.fetch("profile/sizes", lines=catalog.lines.relation))
    total = sum(sizes.values())
    fewest = GROUP_COUNT if total >= 1000 else DEFAULT_LOWEST_COUNT  # lower counts are noise, and slow to count
    supports = [each for each in _SUPPORTS if each * total >= fewest] or _SUPPORTS[:1]
    lowest = GROUP_COUNT if call.options.by else 1
    pairs = call.changed(min_support=supports[-1], min_count=lowest, max_len=2, max_rows=2**62)
    found = find_itemsets(Coder(runner, catalog, pairs.options), None, needs_subsets=False)
    rows = runner.table(
        "profile/supports", itemsets=found.known, groups=found.baskets.groups, supports=supports, lowest=lowest
    )
    commonest = runner.fetch("profile/commonest", items=found.baskets.items, labels=catalog.labels, up_to=_COMMONEST)

    min_count = GROUP_COUNT if call.options.by else find_threshold(Coder(runner, catalog, call.options)).count
    summary = Summary("support level", total, catalog.item_count, hint=call.command_line("rules", min_count=min_count))
    items = [(*row, row[-1] / total) for row in commonest]
    sections = [
        _sizes(sizes),
        ("Commonest items", ["item", *["label"] * bool(catalog.labels), "count", "support"], items),
    ]
    title = "Frequent items and pairs, by minimum support"
    return Outcome(
        rows, "support desc", summary, call.metadata(summary), sections=sections if total else [], title=title
    )


def _sizes(sizes: dict[int, int]) -> Section:
    total, lengths = sum(sizes.values()), sorted(sizes)
    running = list(zip(lengths, accumulate(sizes[length] for length in lengths), strict=True))
    quantiles = [
        next((length for length, seen in running if seen >= math.ceil(share * total)), 0)
        for share in _QUANTILES.values()
    ]
    mean = sum(length * number for length, number in sizes.items()) / max(total, 1)
    return "Basket sizes", ["mean", *_QUANTILES], [[mean, *quantiles]]
