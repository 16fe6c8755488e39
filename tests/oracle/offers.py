"""Offers from rules that are mined on the spot, and their trial on held-out baskets."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations

from .facts import commonest
from .groups import Group, Literal, groups_of
from .items import coding_for, is_empty
from .mining import in_order
from .tables import unweighted
from .thresholds import given_count, satisfies

SPARE_RULES = 3
PRIME = 2**31 - 1


def name_of(row, options):
    """With a taxonomy, items are text."""
    return str(row["item"]) if "taxonomy" in options else row["item"]


def bought(lines, options):
    return {name_of(row, options) for _, row in lines if not is_empty(row["item"])}


def in_baskets(rows, coding, options):
    """Each basket once, whatever its weight, unless that is 0."""
    return groups_of([row for row in rows if "weight" not in options or row[options["weight"]]], coding, options)


class Shop:
    """What was learned from the baskets of one group. It has fewer than 10,000 lines."""

    def __init__(self, group, coding, goods, options):
        self.top, self.first = options.get("top", 5), options.get("sort_by")
        counts = Counter(item for lines in group.lines.values() for item in bought(lines, options))
        self.popular = sorted(counts, key=lambda item: (-counts[item], item))
        least = given_count({name: options[name] for name in options if name != "by"}, group.total) or 2
        rules = defaultdict(list)
        for one, other in permutations(group.all_items, 2):
            n, a, c = (group.count(map(Literal, items)) for items in ([one, other], [one], [other]))
            if n >= least and other in goods and coding.may_meet(one, other):
                vote = 0 if self.first else round((n / (a + 20)) ** 3 / c**0.6 * 1e15)
                measures = {"confidence": Fraction(n, a), "lift": Fraction(n * group.total, a * c), "count": n}
                rules[one].append({"item": other, "antecedent": [one], "vote": vote} | measures)
        self.rules = [
            rule
            for own in rules.values()
            for rule in sorted(own, key=lambda rule: (-rule["vote"], self.merit(rule)))[: self.top + SPARE_RULES]
        ]

    def merit(self, rule):
        measures = [-rule[name] for name in (self.first or "confidence", "confidence", "lift", "count")]
        return measures, rule["item"], rule["antecedent"]

    def offers(self, held):
        best, votes = {}, Counter()
        for rule in sorted(self.rules, key=self.merit):
            if rule["antecedent"][0] in held and rule["item"] not in held:
                best.setdefault(
                    rule["item"], {name: rule[name] for name in ("item", "confidence", "lift", "antecedent")}
                )
                votes[rule["item"]] += rule["vote"]
        return sorted(best.values(), key=lambda offer: -votes[offer["item"]])[: self.top]

    def filled(self, offers, own):
        taken = own | {offer["item"] for offer in offers}
        more = [
            {"item": item, "confidence": None, "lift": None, "antecedent": []}
            for item in self.popular
            if item not in taken
        ]
        return (offers + more)[: self.top]


def shops(rows, coding, options):
    groups = groups_of(unweighted(rows, options), coding, options)
    goods = {item for group in groups.values() for lines in group.lines.values() for item in bought(lines, options)}
    learned = {key: Shop(group, coding, goods, options) for key, group in groups.items()}
    return defaultdict(lambda: Shop(Group(), coding, goods, options), learned)


def recommend(rows, **options):
    coding, labels = coding_for(rows, options), commonest(unweighted(rows, options), "label", options)
    learned, groups, found = shops(rows, coding, options), in_baskets(rows, coding, options), []
    for key in in_order(groups):
        for basket, held in sorted(groups[key].items.items()):
            offers = learned[key].offers(held)
            if options.get("fill_popular"):
                offers = learned[key].filled(offers, bought(groups[key].lines[basket], options))
            for rank, offer in enumerate(offers, 1):
                label = {"label": labels.get(str(offer["item"]), str(offer["item"]))} if "label" in options else {}
                found.append(
                    dict(zip(options.get("by", []), key, strict=True))
                    | {"basket": basket, "rank": rank}
                    | offer
                    | label
                )
    return found


def drawn(number, seed, salt):
    """The arithmetic of a draw is part of the product: a seed gives the same trial on every engine."""
    mixed = (number * 48271 + seed * 69621 + salt) % PRIME
    return pow(mixed**2 + 16807, 2, PRIME)


def held_out(groups, options):
    """The draw of each basket that is held out, under its group and its key."""
    seed, draws = options.get("seed", 0), {}
    baskets = [(key, basket) for key in in_order(groups) for basket in sorted(groups[key].lines)]
    for number, (key, basket) in enumerate(baskets):
        is_drawn = number % 5 == drawn(number // 5, seed, 1013904223) % 5
        is_test = any(satisfies(options.get("test"), row.get) for _, row in groups[key].lines[basket])
        if is_test if "test" in options else is_drawn:
            draws[key, basket] = drawn(number, seed, 1664525123)
    return draws


def backtest(rows, **options):
    """No rows if there is nothing to test on, or nothing to learn from."""
    coding, by = coding_for(rows, options), options.get("by", [])
    groups = in_baskets(rows, coding, options)
    draws = held_out(groups, options)
    others = [row for row in rows if (tuple(row[column] for column in by), row["basket"]) not in draws]
    learned, tallies = shops(others, coding, options), defaultdict(Counter)
    for (key, basket), draw in draws.items() if in_baskets(others, coding, options) else ():
        lines = {row["item"]: row for _, row in groups[key].lines[basket] if not is_empty(row["item"])}
        if len(lines) < 2:
            continue
        hidden, shop = lines.pop(sorted(lines)[draw % len(lines)]), learned[key]
        own, weight = {name_of(row, options) for row in lines.values()}, hidden.get(options.get("weight"), 1)
        offers = shop.offers(set().union(*map(coding.items_of, lines.values())))
        for method, made in [
            ("rules", offers),
            ("rules_filled", shop.filled(offers, own)),
            ("popular", shop.filled([], own)),
        ]:
            is_hit = any(offer["item"] == name_of(hidden, options) for offer in made)
            tallies[key, method].update(baskets=weight, offered=weight * bool(made), hits=weight * is_hit)
    return [
        dict(zip(by, key, strict=True))
        | {"method": method, **tally, "hit_rate": Fraction(tally["hits"], tally["baskets"])}
        for (key, method), tally in tallies.items()
    ]
