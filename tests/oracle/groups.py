"""Rows gathered into baskets, and baskets into the groups that are mined on their own.

A pattern is a frozenset of literals: items that are present, and items that are absent.
"""

import math
from collections import defaultdict
from typing import NamedTuple

from .thresholds import satisfies


class Literal(NamedTuple):
    item: object
    present: bool = True


class Group:
    def __init__(self):
        self.lines = defaultdict(list)
        self.items = defaultdict(set)
        self.entities = defaultdict(set)
        self.known_holders = {}

    def add(self, basket, items, row):
        self.lines[basket].append((items, row))
        self.items[basket] |= items

    @property
    def total(self):
        return len(self.items)

    @property
    def all_items(self):
        return set().union(*self.items.values())

    def holders(self, pattern):
        """The baskets that hold every literal of the pattern."""
        pattern = frozenset(pattern)
        if pattern not in self.known_holders:
            if len(pattern) == 1:
                [(item, present)] = pattern
                found = {basket for basket, items in self.items.items() if (item in items) == present}
            else:
                found = set.intersection(*(self.holders([literal]) for literal in pattern))
            self.known_holders[pattern] = found
        return self.known_holders[pattern]

    def count(self, pattern):
        return len(self.holders(pattern))

    def value(self, pattern, expression, whole_baskets):
        """Sum a product of columns, such as 'quantity * price', in the baskets that hold the pattern."""
        return sum(
            math.prod(row[column] for column in expression.split(" * "))
            for basket in self.holders(pattern)
            for items, row in self.lines[basket]
            if whole_baskets or any(Literal(item) in pattern for item in items)
        )


def groups_of(rows, coding, options):
    """A Group for each tuple of `by` values. Without a basket column, each row is a basket."""
    groups = defaultdict(Group)
    for number, row in enumerate(rows):
        basket = row[options["basket"]] if "basket" in options else number
        if basket is not None and satisfies(options.get("where"), row.get):
            key = tuple(row[column] for column in options.get("by", []))
            groups[key].add(basket, coding.items_of(row), row)
            if "entity" in options and None not in (entity := tuple(row[column] for column in options["entity"])):
                groups[key].entities[basket].add(entity)
    return groups
