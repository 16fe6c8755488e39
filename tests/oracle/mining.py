"""Find every frequent pattern of each group, then filter, order and describe them."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from .controls import CONTROLS, strata
from .facts import Kinship, commonest
from .groups import Literal, groups_of
from .items import coding_for
from .measures import ALL_MEASURES, ratio
from .patterns import Itemset, Rule, listed
from .tables import unweighted
from .thresholds import exact, given_count, reaches, satisfies

DEFAULT_RANK = 1000
TIES = {"rules": ["count", "confidence"], "compare": ["target_count", "baseline_count"]}


@dataclass
class Mined:
    rows: list[dict]
    baskets: int
    min_counts: list[int]  # one for each group
    frequent: Counter  # the number of frequent patterns of each length, in all groups


def mine(command, rows, **options):
    """What sqlmine.itemsets or sqlmine.rules must return. Options that only choose a plan are ignored."""
    rows, coding, labels = prepared(rows, options)
    groups = groups_of(rows, coding, options)
    mined = Mined([], sum(group.total for group in groups.values()), [], Counter())
    for key in in_order(groups):
        search = Search(groups[key], coding, labels, options)
        found = search.rules() if command == "rules" else search.itemsets()
        group_columns = dict(zip(options.get("by", []), key, strict=True))
        mined.rows += [
            group_columns | describe(one, command, labels, options) for one in best(found, command, labels, options)
        ]
        mined.min_counts.append(search.min_count)
        mined.frequent.update(map(len, search.frequent))
    return mined


def prepared(rows, options):
    """The rows without weights, their coding, and each item's label under its text."""
    rows = unweighted(rows, options)
    return rows, Kinship(coding_for(rows, options), rows, options), commonest(rows, "label", options)


def in_order(groups):
    return sorted(groups, key=lambda key: [(value is None, value) for value in key])


def is_controlled(options):
    return bool(options.keys() & {"control_for", "control_for_size"})


def lowest_count(options):
    """A threshold that is found from the data is never below this."""
    return 10 if "by" in options else 2


def subsets(pattern, sizes):
    return [frozenset(subset) for size in sizes for subset in combinations(pattern, size)]


def proper_subsets(pattern):
    return subsets(pattern, range(1, len(pattern)))


class Search:
    def __init__(self, group, coding, labels, options):
        self.group, self.coding, self.labels, self.options = group, coding, labels, options
        self.min_count = given_count(options, group.total) or self.default_count()
        self.frequent = self.patterns(self.min_count)

    def limit(self, option):
        return self.options.get(option, math.inf)

    def named(self, option):
        """The literals that an option names: by item, by label or as column=*, and present or absent."""
        names = self.options.get(option, [])
        prefixes = tuple(name[:-1] for name in map(str, names) if name.endswith("=*"))
        return {
            Literal(item, present)
            for item in self.group.all_items
            for present in (True, False)
            if item in names or self.labels.get(str(item)) in names or str(item).startswith(prefixes)
        }

    def default_count(self):
        lowest = lowest_count(self.options)
        counts = sorted(self.group.count(pattern) for pattern in self.patterns(lowest) if len(pattern) > 1)
        return counts[-DEFAULT_RANK] if len(counts) >= DEFAULT_RANK else lowest

    def frequent_literals(self, min_count):
        items = [item for item in sorted(self.group.all_items) if self.group.count([Literal(item)]) >= min_count]
        signs = (True, False) if self.options.get("max_absent") else (True,)
        return [Literal(item, present) for item in items for present in signs]

    def patterns(self, min_count):
        excluded, wanted = self.named("exclude"), self.named("containing")
        literals = [literal for literal in self.frequent_literals(min_count) if literal not in excluded]
        frequent = self.extensions(frozenset(), literals, min_count)
        return [pattern for pattern in frequent if "containing" not in self.options or pattern & wanted]

    def extensions(self, pattern, literals, min_count):
        for position, literal in enumerate(literals):
            longer = pattern | {literal}
            if (
                len(longer) <= min(self.limit("max_len"), self.limit("max_antecedent") + self.limit("max_consequent"))
                and len(listed(longer, present=False)) <= self.options.get("max_absent", 0)
                and all(self.coding.may_meet(literal.item, other.item) for other in pattern)
                and self.group.count(longer) >= min_count
            ):
                yield longer
                yield from self.extensions(longer, literals[position + 1 :], min_count)

    def itemsets(self):
        patterns = [pattern for pattern in self.frequent if self.is_cohesive(pattern)]
        kept = [pattern for pattern in patterns if not self.is_outdone(pattern, patterns)]
        return [Itemset(self.group, pattern, self.options.get("value")) for pattern in kept]

    def is_cohesive(self, pattern):
        jaccard, strength = self.options.get("min_jaccard"), self.options.get("min_collective_strength")
        if jaccard is None and strength is None:
            return True
        parts = subsets(pattern, range(2, len(pattern) + 1))
        return (
            len(pattern) > 1
            and reaches(Itemset(self.group, pattern).measure("jaccard"), jaccard)
            and all(reaches(Itemset(self.group, part).measure("collective_strength"), strength) for part in parts)
        )

    def is_outdone(self, pattern, patterns):
        count = self.group.count
        match self.options.get("only"):
            case "closed":
                return any(other > pattern and count(other) == count(pattern) for other in patterns)
            case "maximal":
                return any(other > pattern for other in patterns)
            case "generators":
                return any(other < pattern and count(other) == count(pattern) for other in patterns)
        return False

    def rules(self):
        d = len(self.frequent_literals(self.min_count))
        fits_antecedent, fits_consequent = self.side_test("antecedent"), self.side_test("consequent")
        like = strata(self.group, self.options) if is_controlled(self.options) else ()
        rules = [
            Rule(self.group, antecedent, pattern - antecedent, self.options.get("value"), d, like)
            for pattern in self.frequent
            for antecedent in proper_subsets(pattern)
            if fits_antecedent(antecedent) and fits_consequent(pattern - antecedent)
        ]
        return [rule for rule in rules if self.holds(rule)]

    def side_test(self, name):
        allowed = self.named(name)
        return lambda side: len(side) <= self.limit(f"max_{name}") and (name not in self.options or side <= allowed)

    def holds(self, rule):
        options = self.options
        return (
            reaches(rule.measure("confidence"), options.get("min_confidence", 0.1))
            and reaches(rule.measure("lift"), options.get("min_lift"))
            and not (options.get("non_redundant") and is_redundant(rule))
            and ("significance" not in options or rule.measure("p_adjusted") <= exact(options["significance"]))
        )


def is_redundant(rule):
    shorter = [Rule(rule.group, antecedent, rule.consequent) for antecedent in proper_subsets(rule.antecedent)]
    return any(other.measure("confidence") >= rule.measure("confidence") for other in shorter)


def ranking(command, options):
    usual = {"rules": "adjusted_lift" if is_controlled(options) else "lift", "itemsets": "count"}.get(command, "z")
    name, _, direction = options.get("sort_by", usual).partition(":")
    is_lowest_best = name.startswith("p_") or (command == "substitutes" and name in ("z", "adjusted_lift"))
    sign = 1 if direction == "asc" or (not direction and is_lowest_best) else -1

    def rank(one):
        measure = one.measure(name)
        size = abs(measure or 0) if command == "compare" and "sort_by" not in options else measure or 0
        return measure is None, sign * size, [-one.measure(tie) for tie in TIES.get(command, ["count"])], one.lists()

    return rank


def best(found, command, labels, options):
    """Apply having, the order and the shortlists to the patterns of one group."""
    kept = (one for one in found if satisfies(options.get("having"), one.measure))
    ordered = sorted(kept, key=ranking(command, options))
    if options.get("one_per_itemset"):
        first = {one.pattern: one for one in reversed(ordered)}
        ordered = [one for one in ordered if first[one.pattern] is one]
    if options.get("one_per_item"):
        held = [{label(literal.item, labels) for literal in one.pattern} for one in ordered]
        ordered = [one for place, one in enumerate(ordered) if not any(held[place] & other for other in held[:place])]
    return list(cover(ordered, options["cover"])) if "cover" in options else ordered[: options.get("top")]


def cover(ordered, most):
    rules = [rule for rule in ordered if rule.measure("lift") > 1]
    left = set(rules[0].group.items) if rules else set()

    def counts(rule):
        return [len(rule.group.holders(side) & left) for side in (rule.pattern, rule.antecedent, rule.consequent)]

    def excess(rule):
        n, a, c = counts(rule)
        return n * len(left) - a * c

    for rank in range(1, most + 1):
        if not rules or excess(pick := max(rules, key=excess)) <= 0:
            return
        n, a, _ = counts(pick)
        pick.as_picked = {"rank": rank, "new_count": n, "new_confidence": ratio(n, a)}
        left -= pick.group.holders(pick.antecedent)
        yield pick


def label(item, labels):
    return labels.get(str(item), str(item))


def describe(one, command, labels, options):
    row = {}
    for (items_column, absent_column, labels_column), side in one.sides().items():
        row[items_column] = listed(side)
        if options.get("max_absent"):
            row[absent_column] = listed(side, present=False)
        if "label" in options:
            row[labels_column] = [label(item, labels) for item in listed(side)]
    measures = ALL_MEASURES[command] if options.get("measures") == "all" else options.get("measures", [])
    names = [*one.numbers, *measures]
    if "significance" in options:
        names += ["p_value", "p_adjusted"]
    if "value" in options:
        names += ["value", "basket_value"]
    names += ["entity_count"] * ("entity" in options) + CONTROLS * is_controlled(options)
    names += ["rank", "new_count", "new_confidence"] * ("cover" in options)
    return row | {name: one.measure(name) for name in names}
