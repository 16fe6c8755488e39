"""Refuses a job that would explode: early where a bound proves it, and otherwise before the step is built."""

import math
from collections.abc import Iterable
from typing import Any

from sqlmine.errors import LimitError
from sqlmine.mining.baskets import Baskets
from sqlmine.options import DEFAULTS, Options
from sqlmine.runner import Relation, Runner, Table

_JOINED_A_CANDIDATE = 40
_TWINS_FROM = 64  # shorter twin baskets are caught at level 2, which is then quick
_MOST_TERMS = 64  # of a bound's sum; more could only raise it


class Limits:
    def __init__(self, runner: Runner, options: Options) -> None:
        self.runner, self.options = runner, options
        self.max_rows = options.max_rows
        self.max_candidates = max(options.max_rows, DEFAULTS["max_rows"])

    def refusal(self, what: str, *, of_rules: bool = False) -> LimitError:
        options = self.options
        ways = {
            "raise --min-support or --min-count": True,
            "lower --max-len" if options.max_len else "set --max-len 3": True,
            "ask about an item with --containing": not (options.containing or options.antecedent or options.consequent),
            "raise --min-confidence": of_rules,
            "set --max-consequent 1": of_rules and options.max_consequent != 1,
            "use --only closed or maximal": options.command == "itemsets" and not options.only,
            "lower --max-absent": options.max_absent,
            "use --merge adjacent": options.merge == "overlapping",
        }
        offered = ", ".join(way for way, helps in ways.items() if helps)
        one_group = " One group with a few long, alike baskets can be the cause." * bool(options.by)
        return LimitError(f"{what}. To get an answer, {offered}, or raise --max-rows.{one_group}")

    def too_many(self, rows: str) -> LimitError:
        return self.refusal(f"There would be more than {self.max_rows:,} {rows}", of_rules=rows == "rules")

    def check_itemsets(self, count: int) -> None:
        if count > self.max_rows:
            raise self.too_many("itemsets")

    def check_join(self, joined: int, length: int) -> None:
        if joined > self.max_candidates * _JOINED_A_CANDIDATE:
            raise self.refusal(f"Level {length} would join {joined:,} candidates")

    def build(self, template: str, /, at_most: int, room: int, refusal: LimitError, **parameters: Any) -> Table:
        """A step that has `at_most` so many rows. If they might not fit in `room`, they are counted first."""
        if at_most > room and self.runner.count(self.runner.view(template, **parameters), up_to=room + 1) > room:
            raise refusal
        return self.runner.table(template, **parameters)

    def check_twins(self, baskets: Baskets) -> None:
        """Every subset of a basket that repeats often enough is frequent."""
        if max(baskets.lengths, default=0) >= _TWINS_FROM and not (baskets.restricted or baskets.anchor_limit):
            [length] = self.runner.one("levels/twins", baskets=baskets.table, items=baskets.items, shortest=_TWINS_FROM)
            self.check_itemsets(self._subsets(length or 0, 0, 1))

    def check_growth(self, baskets: Baskets, parents: Relation, level: Relation, length: int) -> None:
        """Extensions of a prefix that together lose too few baskets to make it rare are frequent in any mix."""
        options = self.options
        count_rules = options.command == "rules" and not (
            options.antecedent or options.consequent or options.containing
        )
        bounds = self.runner.fetch(
            "levels/free_extensions", level=level, baskets=baskets, confidence=options.min_confidence, parents=parents
        )
        self.check_itemsets(sum(prefixes * self._subsets(free, length - 1, 2) for free, _, prefixes in bounds))
        if (
            count_rules
            and sum(prefixes * self._rules(free, length - 1) for _, free, prefixes in bounds) > self.max_rows
        ):
            raise self.too_many("rules")

    def _sizes(self, free: int, prefix: int, fewest: int) -> Iterable[int]:
        return range(fewest, min(free, (self.options.longest or prefix + free) - prefix, _MOST_TERMS) + 1)

    def _subsets(self, free: int, prefix: int, fewest: int) -> int:
        return sum(math.comb(free, size) for size in self._sizes(free, prefix, fewest))

    def _rules(self, free: int, prefix: int) -> int:
        """Rules that keep the prefix on the left, and put some of the free extensions on the right."""
        left, right = self.options.max_antecedent or math.inf, self.options.max_consequent or math.inf
        return sum(
            math.comb(free, size) * math.comb(size, moved)
            for size in self._sizes(free, prefix, 1)
            for moved in range(1, size + 1)
            if moved <= right and prefix + size - moved <= left
        )
