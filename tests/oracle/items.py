"""Which items a row gives, and which items may stand in one pattern."""

from functools import cache
from itertools import combinations, pairwise

from .thresholds import exact, given_count


def coding_for(rows, options):
    if "attributes" in options:
        return Attributes(rows, options)
    if "levels" in options:
        return Levels(options)
    if "child" in options:
        return Edges(options)
    return Plain(options)


def is_empty(cell):
    return cell is None or cell == ""


class Plain:
    def __init__(self, options):
        self.column = options["item"]
        self.with_ancestors = cache(self.with_ancestors)
        self.may_meet = cache(self.may_meet)

    def items_of(self, row):
        return set() if is_empty(row[self.column]) else self.with_ancestors(row[self.column])

    def with_ancestors(self, item):
        return {item}

    def may_meet(self, one, other):
        return one != other


class Edges(Plain):
    def __init__(self, options):
        super().__init__(options)
        self.edges = [(row[options["child"]], row[options["parent"]]) for row in options["taxonomy"]]

    def with_ancestors(self, item):
        return {item}.union(*(self.with_ancestors(parent) for child, parent in self.edges if child == item))

    def may_meet(self, one, other):
        return one not in self.with_ancestors(other) and other not in self.with_ancestors(one)


class Levels(Plain):
    def __init__(self, options):
        super().__init__(options)
        first, *higher = options["levels"]
        wanted = options.get("at_level", options["levels"])
        self.keeps_items = first in wanted
        self.paths = [
            (
                str(row[first]),
                {f"{level}={row[level]}" for level in higher if level in wanted and not is_empty(row[level])},
            )
            for row in options["taxonomy"]
        ]

    def with_ancestors(self, item):
        own = {str(item)} if self.keeps_items else set()
        return own.union(*(ancestors for leaf, ancestors in self.paths if leaf == str(item)))

    def may_meet(self, one, other):
        return one != other and not any({one, other} <= {leaf, *ancestors} for leaf, ancestors in self.paths)


class Attributes:
    """Columns of text, and columns of integers with given edges that cover their values."""

    def __init__(self, rows, options):
        self.columns = options["attributes"]
        self.ranges = {}
        for spec in options.get("bins", []):
            column, edges = spec.split("=")
            bins = [range(low, high) for low, high in pairwise(map(int, edges.split(",")))]
            ranges = MERGES[options.get("merge", "adjacent")](bins, [row[column] for row in rows], options)
            self.ranges[column] = ranges if len(ranges) > 1 else []

    def items_of(self, row):
        return {f"{column}={name}" for column in self.columns for name in self.names_of(column, row[column])}

    def names_of(self, column, cell):
        if column not in self.ranges:
            return [] if is_empty(cell) else [cell]
        return [f"{span[0]}..{span[-1]}" if len(span) > 1 else span[0] for span in self.ranges[column] if cell in span]

    def may_meet(self, one, other):
        return one.split("=")[0] != other.split("=")[0]


def count_in(span, values):
    return sum(value in span for value in values)


def filled_bins(bins, values, options):
    return [span for span in bins if count_in(span, values)]


def adjacent_ranges(bins, values, options):
    frequent = given_count(options, len(values)) or exact("1%") * len(values)
    ranges, start = [], bins[0].start
    for span in bins:
        if count_in(range(start, span.stop), values) >= frequent:
            ranges.append(range(start, span.stop))
            start = span.stop
    if ranges:
        ranges[-1] = range(ranges[-1].start, bins[-1].stop)
    return ranges


def overlapping_ranges(bins, values, options):
    filled = filled_bins(bins, values, options)
    most = exact(options.get("max_range_support", 0.5)) * len(values)
    runs = [range(first.start, last.stop) for first, last in combinations(filled, 2)]
    return filled + [run for run in runs if count_in(run, values) <= most]


MERGES = {"adjacent": adjacent_ranges, "overlapping": overlapping_ranges, "none": filled_bins}
