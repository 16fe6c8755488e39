"""Refuses a job that would explode: early where a bound proves it, and otherwise before the step is built."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from sqlmine.counting import Level
from sqlmine.db.runner import Runner
from sqlmine.items.baskets import Baskets
from sqlmine.model.errors import LimitError
from sqlmine.model.specs import MAX_ROWS, SearchSpec
from sqlmine.search.lattice import Lattice

_JOINED_A_CANDIDATE = 40
_JOIN_WORTH_A_BOUND = 100_000
_TWINS_FROM = 1000  # shorter twin baskets are caught at level 2, which is then quick
_MOST_TERMS = 64  # of a bound's sum; more could only raise it


@dataclass(frozen=True)
class Limits:
    """If a search `lists_all` frequent itemsets, a bound on their number is a proof."""

    runner: Runner
    baskets: Baskets
    spec: SearchSpec
    lists_all: bool = True

    @property
    def max_candidates(self) -> int:
        return max(self.spec.bounds.max_rows, MAX_ROWS)

    def refusal(self, what: str, *, of_rules: bool = False) -> LimitError:
        spec = self.spec
        ways = {
            "raise --min-support or --min-count": True,
            "lower --max-len" if spec.bounds.max_len else "set --max-len 3": True,
            "ask about an item with --containing": not spec.question.asked,
            "raise --min-confidence": of_rules,
            "set --max-consequent 1": of_rules and spec.bounds.max_consequent != 1,
            "use --only closed or maximal": not (spec.rule_filter or spec.only),
            "lower --max-absent": spec.question.max_absent,
            "use --merge adjacent": spec.merge == "overlapping",
        }
        offered = ", ".join(way for way, helps in ways.items() if helps)
        one_group = " One group with a few long, alike baskets can be the cause." * (self.baskets.groups.rows > 1)
        return LimitError(f"{what}. To get an answer, {offered}, or raise --max-rows.{one_group}")

    def too_many(self, rows: str) -> LimitError:
        return self.refusal(f"There would be more than {self.spec.bounds.max_rows:,} {rows}", of_rules=rows == "rules")

    def check_itemsets(self, count: int) -> None:
        if count > self.spec.bounds.max_rows:
            raise self.too_many("itemsets")

    def check_join(self, size: int, length: int) -> None:
        if size > self.max_candidates * _JOINED_A_CANDIDATE:
            raise self.refusal(f"Level {length} would join {size:,} candidates")

    def fitting(self, level: Level, at_most: int) -> Level:
        """The level, unless it has too many candidates. It is counted only if it might."""
        room = self.max_candidates
        if at_most > room and self.runner.count(level.relation, up_to=room + 1) > room:
            raise self.refusal(f"Level {level.length} would have more than {room:,} candidates")
        return level

    def check_cells(self, cells: int) -> None:
        """Of the lists that a step makes from the core. Long baskets that repeat give very many."""
        if cells > self.max_candidates:
            raise self.refusal(f"Comparing the longest itemsets would take lists of {cells:,} items in all")

    def check_found(self, lattice: Lattice) -> None:
        if not self.spec.condenses:
            self.check_itemsets(lattice.itemset_count)
            if self.spec.rule_filter and not self.spec.question.asked:
                self.check_rules(lattice, self.spec.rule_filter.min_confidence)
        elif lattice.rows > self.max_candidates:
            raise self.refusal(f"The search would keep more than {self.max_candidates:,} itemsets")

    def check_twins(self) -> None:
        """Every subset of a basket that repeats often enough is frequent."""
        baskets = self.baskets
        is_plain = self.lists_all and not (baskets.restricted or baskets.ids.anchor_limit)
        if is_plain and max(baskets.lengths, default=0) >= _TWINS_FROM:
            [length] = self.runner.one("search/twins", baskets=baskets, shortest=_TWINS_FROM)
            self.check_itemsets(self._subsets(length or 0, 0, 1))

    def check_growth(self, joined: Level, size: int) -> None:
        """Extensions of a prefix that together lose too few baskets to make it rare are frequent in any mix."""
        spec, prefix = self.spec, joined.length - 2
        if self.lists_all and size > _JOIN_WORTH_A_BOUND / (100 if joined.length == 3 else 1):
            confidence = spec.rule_filter.min_confidence if spec.rule_filter else 1
            bounds = self.runner.fetch(
                "search/free_extensions", level=joined.parents, baskets=self.baskets, confidence=confidence
            )
            self.check_itemsets(sum(number * self._subsets(free, prefix, 2) for free, _, number in bounds))
            rules = sum(number * self._rules(free, prefix) for _, free, number in bounds)
            if spec.rule_filter and not spec.question.asked and rules > spec.bounds.max_rows:
                raise self.too_many("rules")
        self.check_join(size, joined.length)

    def check_rules(self, lattice: Lattice, confidence: Fraction) -> None:
        """Some rules are sure to hold: all, if the support is above the confidence; or else those to optional items."""
        if self.baskets.lowest_count >= confidence * self.baskets.total:
            rules = sum(each.frequent * self._splits(length, 0) for length, each in lattice.counts.items())
        else:
            rules = sum(rows * self._rules(optional, length) for (length, optional), rows in lattice.sizes.items())
        if rules > self.spec.bounds.max_rows:
            raise self.too_many("rules")

    def _sizes(self, free: int, prefix: int, fewest: int) -> Iterable[int]:
        return range(fewest, min(free, (self.spec.bounds.longest or prefix + free) - prefix, _MOST_TERMS) + 1)

    def _subsets(self, free: int, prefix: int, fewest: int) -> int:
        return sum(math.comb(free, size) for size in self._sizes(free, prefix, fewest))

    def _rules(self, free: int, prefix: int) -> int:
        """Rules that keep the prefix on the left, and put some of the free extensions on the right."""
        return sum(math.comb(free, size) * self._splits(size, prefix) for size in self._sizes(free, prefix, 1))

    def _splits(self, free: int, prefix: int) -> int:
        """The ways to move some of so many free items to the right of a rule."""
        left, right = self.spec.bounds.max_antecedent or math.inf, self.spec.bounds.max_consequent or math.inf
        moves = range(1, min(free, _MOST_TERMS) + 1)
        return sum(math.comb(free, moved) for moved in moves if moved <= right and 0 < prefix + free - moved <= left)
