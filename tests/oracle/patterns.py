"""Itemsets and rules, and the columns that describe them."""

from itertools import combinations

from .controls import CONTROLS, controlled
from .groups import Literal
from .measures import ITEMSET_MEASURES, RULE_MEASURES, p_adjusted, ratio, support

ITEMSET_COLUMNS = ["length", "count", "support", "total_baskets"]
RULE_COLUMNS = ["count", "support", "confidence", "lift", "antecedent_count", "consequent_count", "total_baskets"]


def listed(pattern, present=True):
    return sorted(literal.item for literal in pattern if literal.present == present)


def pattern_of(present, absent=()):
    return frozenset([*(Literal(item) for item in present), *(Literal(item, False) for item in absent)])


class Itemset:
    numbers = ITEMSET_COLUMNS

    def __init__(self, group, pattern, value=None):
        self.group, self.pattern, self.value = group, pattern, value

    def sides(self):
        """Each side, under the names of its columns of items, absent items and labels."""
        return {("items", "absent", "labels"): self.pattern}

    def lists(self):
        return [listed(side, present) for side in self.sides().values() for present in (True, False)]

    def measure(self, name):
        match name:
            case "length":
                return len(self.pattern)
            case "count":
                return self.group.count(self.pattern)
            case "support":
                return support(self.group, self.pattern)
            case "entity_count":
                return len(set().union(*(self.group.entities[basket] for basket in self.group.holders(self.pattern))))
            case "total_baskets":
                return self.group.total
            case "value" | "basket_value":
                return self.group.value(self.pattern, self.value, whole_baskets=name == "basket_value")
        return ITEMSET_MEASURES[name](self.group, self.pattern) if len(self.pattern) > 1 else None


class Rule(Itemset):
    numbers = RULE_COLUMNS

    def __init__(self, group, antecedent, consequent, value=None, frequent_items=None, strata=()):
        super().__init__(group, antecedent | consequent, value)
        self.antecedent, self.consequent, self.frequent_items = antecedent, consequent, frequent_items
        self.strata, self.as_picked = strata, {}

    def sides(self):
        return {
            ("antecedent", "antecedent_absent", "antecedent_labels"): self.antecedent,
            ("consequent", "consequent_absent", "consequent_labels"): self.consequent,
        }

    def measure(self, name):
        n, a, c = map(self.group.count, [self.pattern, self.antecedent, self.consequent])
        match name:
            case "antecedent_count":
                return a
            case "consequent_count":
                return c
            case "improvement":
                parts = [
                    part for size in range(1, len(self.antecedent)) for part in combinations(self.antecedent, size)
                ]
                rivals = [ratio(self.group.count({*part, *self.consequent}), self.group.count(part)) for part in parts]
                return ratio(n, a) - max([ratio(c, self.group.total), *rivals])
            case _ if name in CONTROLS:
                return controlled(self.group, self.strata, self.antecedent, self.consequent)[name]
            case _ if name in self.as_picked:
                return self.as_picked[name]
            case "p_adjusted":
                return p_adjusted(self.measure("p_value"), self.frequent_items, len(self.pattern))
        return RULE_MEASURES[name](n, a, c, self.group.total) if name in RULE_MEASURES else super().measure(name)
