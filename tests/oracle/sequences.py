"""Sequences by brute force: every way to hold one is tried. A pattern is a tuple of steps, each a sorted tuple."""

import math
from collections import defaultdict
from fractions import Fraction
from itertools import combinations

from .items import coding_for
from .thresholds import exact, given_count, reaches, satisfies

RANK = 1000


def holds(events, pattern, options):
    """`events` has a time and a set of items for each, in order."""
    low, high, span = (exact(options[name]) if name in options else None for name in ("min_gap", "max_gap", "max_span"))

    def goes_on(steps, first, last):
        return not steps or any(
            set(steps[0]) <= items
            and (low is None or time - events[last][0] >= low)
            and (high is None or time - events[last][0] <= high)
            and (span is None or time - events[first][0] <= span)
            and (not options.get("adjacent") or place == last + 1)
            and goes_on(steps[1:], first, place)
            for place, (time, items) in enumerate(events)
            if place > last
        )

    return any(set(pattern[0]) <= items and goes_on(pattern[1:], at, at) for at, (_, items) in enumerate(events))


def flat(pattern):
    return [item for step in pattern for item in step]


def histories_of(rows, coding, options):
    """For each group, the events of each entity."""
    groups = defaultdict(lambda: defaultdict(lambda: defaultdict(set)))
    for row in rows:
        if row["entity"] is not None and row["time"] is not None:
            group = tuple(row[name] for name in options.get("by", []))
            groups[group][row["entity"]][exact(row["time"])] |= coding.items_of(row)
    return {group: [sorted(each.items()) for each in entities.values()] for group, entities in groups.items()}


class Search:
    def __init__(self, histories, coding, options):
        self.histories, self.coding, self.options = histories, coding, options
        every = {item for events in histories for _, items in events for item in items}
        self.items = sorted(item for item in every if not self.is_named(item, "exclude"))

    def is_named(self, item, option):
        return str(item) in map(str, self.options.get(option, []))

    def count(self, pattern):
        return sum(holds(events, pattern, self.options) for events in self.histories)

    def grown(self, pattern, min_count):
        options = self.options
        for item in self.items if len(flat(pattern)) < options.get("max_len", math.inf) else ():
            longer = [(*pattern, (item,))]
            fits = pattern and pattern[-1][-1] < item and len(pattern[-1]) < options.get("max_step_len", math.inf)
            if fits and all(self.coding.may_meet(item, other) for other in pattern[-1]):
                longer.append((*pattern[:-1], (*pattern[-1], item)))
            for each in longer if not (options.get("no_repeats") and item in flat(pattern)) else ():
                if self.count(each) >= min_count:
                    yield each
                    yield from self.grown(each, min_count)

    def asked(self, min_count):
        def meets(items, option):
            return option not in self.options or any(self.is_named(item, option) for item in items)

        return [
            each
            for each in self.grown((), min_count)
            if meets(flat(each), "containing") and meets(each[0], "starting_with") and meets(each[-1], "ending_with")
        ]

    def patterns(self, rank):
        if min_count := given_count(self.options, len(self.histories)):
            return self.asked(min_count)
        found = self.asked(lowest := 10 if "by" in self.options else 2)
        counts = sorted(self.count(each) for each in found if len(each) > 1)
        return [each for each in found if self.count(each) >= (counts[-rank] if len(counts) >= rank else lowest)]

    def described(self, pattern):
        count, total = self.count(pattern), len(self.histories)
        confidence = Fraction(count, self.count(pattern[:-1])) if len(pattern) > 1 else None
        return {
            "pattern": " → ".join(" + ".join(map(str, step)) for step in pattern),
            "items": flat(pattern),
            "steps": [number for number, step in enumerate(pattern, 1) for _ in step],
            "length": len(flat(pattern)),
            "count": count,
            "support": Fraction(count, total),
            "confidence": confidence,
            "lift": confidence and confidence * total / self.count(pattern[-1:]),
            "total_entities": total,
        }

    def rows(self, rank):
        options = self.options
        rows = {
            pattern: row
            for pattern in self.patterns(rank)
            if satisfies(options.get("having"), (row := self.described(pattern)).get)
            and reaches(row["confidence"], options.get("min_confidence"))
            and reaches(row["lift"], options.get("min_lift"))
        }
        beaten = {
            short
            for short, long in combinations(sorted(rows, key=lambda each: rows[each]["length"]), 2)
            if options.get("only") == "maximal" or (options.get("only") and rows[short]["count"] == rows[long]["count"])
            if holds(list(enumerate(map(set, long))), short, {})
        }
        kept = [row for pattern, row in rows.items() if pattern not in beaten]
        by = options.get("sort_by", "count")
        kept.sort(key=lambda row: (row[by] is None, -(row[by] or 0), -row["count"], row["items"], row["steps"]))
        return kept[: options.get("top")]


def sequences(rows, rank=RANK, **options):
    """`rows` have entity, time (a number) and item."""
    coding = coding_for(rows, options)
    groups = histories_of(rows, coding, options)
    return [
        dict(zip(options.get("by", []), key, strict=True)) | row
        for key in sorted(groups, key=lambda key: [(value is None, value) for value in key])
        for row in Search(groups[key], coding, options).rows(rank)
    ]
