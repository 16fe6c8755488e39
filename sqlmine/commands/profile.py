"""The command `profile`: what the baskets are like, and where to set the threshold."""

import math
from fractions import Fraction
from itertools import accumulate

from sqlmine.commands.call import Call, Outcome
from sqlmine.model.specs import GROUP_COUNT, Bounds, SearchSpec, Support
from sqlmine.model.summary import Summary
from sqlmine.results.preview import Preview
from sqlmine.search.coder import Coder
from sqlmine.search.itemsets import find_itemsets
from sqlmine.search.threshold import DEFAULT_LOWEST_COUNT, find_threshold

_SUPPORTS = [Fraction(1, each) for each in (2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)]
_QUANTILES = {"smallest": 0.0, "median": 0.5, "90%": 0.9, "99%": 0.99, "largest": 1.0}
_COMMONEST = 10


def profile(call: Call) -> Outcome:
    runner, dictionary = call.runner, call.read_dictionary()
    lines, labels = dictionary.lines, dictionary.labels
    sizes = dict(runner.fetch("commands/profile/sizes", lines=lines))
    total = sum(sizes.values())
    fewest = GROUP_COUNT if total >= 1000 else DEFAULT_LOWEST_COUNT  # lower counts are noise, and slow to count
    supports = [each for each in _SUPPORTS if each * total >= fewest] or _SUPPORTS[:1]
    lowest = GROUP_COUNT if lines.by else 1
    pairs = SearchSpec(Support(supports[-1], lowest), bounds=Bounds(max_len=2, max_rows=2**62))
    found = find_itemsets(Coder(dictionary, pairs), None)
    baskets = found.counter.baskets
    rows = runner.table(
        "commands/profile/supports",
        itemsets=found.to_list(),
        lines=lines,
        groups=baskets.groups,
        supports=supports,
        lowest=lowest,
    )
    commonest = runner.fetch("commands/profile/commonest", items=baskets.items, labels=labels, up_to=_COMMONEST)
    items = [(*row, row[-1] / total) for row in commonest]
    sections = [
        _sizes(sizes),
        Preview(["item", *["label"] * bool(labels), "count", "support"], items, title="Commonest items"),
    ]

    min_count = None if lines.by else find_threshold(Coder(dictionary, SearchSpec())).count
    summary = Summary(
        call.kind.noun, total, dictionary.item_count, hint=call.command_line("rules", min_count=min_count)
    )
    title = "Frequent items and pairs, by minimum support" + ", summed over the groups" * bool(lines.by)
    metadata = call.metadata(summary, lines)
    return Outcome(rows, (("support", True),), summary, metadata, sections=sections if total else [], title=title)


def _sizes(sizes: dict[int, int]) -> Preview:
    total, lengths = sum(sizes.values()), sorted(sizes)
    running = list(zip(lengths, accumulate(sizes[length] for length in lengths), strict=True))
    quantiles = [
        next((length for length, seen in running if seen >= math.ceil(share * total)), 0)
        for share in _QUANTILES.values()
    ]
    mean = sum(length * number for length, number in sizes.items()) / max(total, 1)
    return Preview(["mean", *_QUANTILES], [[mean, *quantiles]], title="Basket sizes")
