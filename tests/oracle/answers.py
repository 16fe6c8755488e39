"""The commands `substitutes` and `compare`."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations

from . import mining
from .controls import controlled, signed_root, strata
from .groups import Group, groups_of
from .measures import p_value, ratio
from .mining import Mined, Search, best, describe, in_order, prepared, proper_subsets
from .patterns import Itemset
from .thresholds import exact, given_count, satisfies


class Figures(Itemset):
    """An itemset whose measures are given."""

    def __init__(self, pattern, figures):
        self.pattern, self.numbers, self.measure = pattern, list(figures), figures.get


def answer(command, rows, **options):
    """What any command that finds patterns must return."""
    if command in ("rules", "itemsets"):
        return mining.mine(command, rows, **options)
    rows, coding, labels = prepared(rows, options)
    sides = [rows] if command == "substitutes" else on_sides(rows, options)
    sides = [groups_of(side, coding, options) for side in sides]
    mined = Mined([], sum(group.total for side in sides for group in side.values()), [0], Counter())
    if not all(sides):
        return mined
    for key in in_order(set().union(*sides)):
        found = FINDERS[command](*(side.get(key, Group()) for side in sides), coding, labels, options)
        by = dict(zip(options.get("by", []), key, strict=True))
        shown = {name: options[name] for name in options.keys() & {"label"}}
        mined.rows += [by | describe(one, command, labels, shown) for one in best(found, command, labels, options)]
    return mined


def substitutes(group, coding, labels, options):
    """With no threshold, there must be fewer than a thousand items."""
    search = Search(group, coding, labels, {"min_count": 10 if "by" in options else 1, "max_len": 1} | options)
    items = set(search.frequent_literals(search.min_count)) - search.named("exclude")
    like = strata(group, options | {"control_for_size": True})
    asked = search.named("containing") if "containing" in options else items
    for one, other in combinations(items, 2):
        pair = frozenset([one, other])
        if pair & asked and coding.may_meet(one.item, other.item):
            figures = {"count": group.count(pair)} | controlled(group, like, {one}, {other})
            if figures["count"] < figures["expected_count"]:
                yield Figures(pair, figures)


def on_sides(rows, options):
    def is_baseline(row):
        return satisfies(options["baseline"], row.get) if "baseline" in options else not is_target(row)

    def is_target(row):
        return satisfies(options["target"], row.get)

    return list(filter(is_target, rows)), list(filter(is_baseline, rows))


def changes(target, baseline, coding, labels, options):
    given = options
    if not given_count(options, 1):
        both = Group()
        both.items = dict(enumerate([*target.items.values(), *baseline.items.values()]))
        given = options | {"min_support": Fraction(Search(both, coding, labels, options).min_count, both.total)}
    frequent = set().union(*(Search(side, coding, labels, given).frequent for side in (target, baseline)))
    items = len(target.all_items | baseline.all_items)
    for pattern in frequent:
        figures = change(target, baseline, pattern, items)
        parts = (change(target, baseline, part, items) for part in proper_subsets(pattern))
        if options.get("non_redundant") and any(moves_as_far(part["ratio"], figures["ratio"]) for part in parts):
            continue
        if figures["p_adjusted"] <= exact(options.get("significance", 1)):
            yield Figures(pattern, figures)


def moves_as_far(part, whole):
    if whole is None:
        return False
    return part >= whole if whole > 1 else part <= whole if whole < 1 else part == 1


def change(target, baseline, pattern, items):
    t, b, T, B, k = target.count(pattern), baseline.count(pattern), target.total, baseline.total, len(pattern)
    difference = z = None
    if T and B:
        difference, pooled = Fraction(t, T) - Fraction(b, B), Fraction(t + b, T + B)
        z = signed_root(difference, ratio(difference**2, pooled * (1 - pooled) * (Fraction(1, T) + Fraction(1, B))))
    p = 2 * min(p_value(t, t + b, T, T + B), p_value(b, t + b, B, T + B))
    return {
        "length": k,
        "target_count": t,
        "baseline_count": b,
        "target_support": ratio(t, T),
        "baseline_support": ratio(b, B),
        "difference": difference,
        "ratio": ratio(t * B, b * T),
        "z": z,
        "p_adjusted": min(Fraction(1), p * math.comb(items, k) * 2**k),
        "target_baskets": T,
        "baseline_baskets": B,
    }


FINDERS = {"substitutes": substitutes, "compare": changes}
