"""The coded baskets and their pairs, which all the searches of one run share."""

from dataclasses import replace
from functools import cache

from sqlmine.input.catalog import Catalog
from sqlmine.mining.baskets import Baskets, Coding, at_count, code_baskets
from sqlmine.mining.pairs import Pairs, count_pairs
from sqlmine.options import Options
from sqlmine.runner import Runner

GROUP_COUNT = 10
_QUESTIONS = ("containing", "consequent", "antecedent")


class Coder:
    """`coding` is what the options ask for. `complete_from` is the count from which the baskets lack no item."""

    def __init__(self, runner: Runner, catalog: Catalog, options: Options) -> None:
        self.runner, self.options = runner, options
        self.coding = _coding(catalog, options)
        self.catalog = catalog.around(self.coding.anchor) if self.coding.anchor and not options.max_absent else catalog
        self.complete_from = 0
        self.pairs = cache(self._count_pairs)
        self._baskets: Baskets | None = None

    def at(self, min_count: int | None) -> Baskets:
        """The baskets under a minimum count, or with None under the user's threshold."""
        if min_count and self._baskets and min_count >= self.complete_from:
            return at_count(self.runner, self._baskets, min_count)
        return self._code(replace(self.coding, min_count=min_count or self.coding.min_count))

    def with_items_from(self, min_lines: int, floor: int) -> Baskets:
        """Baskets with at least the items that have so many lines, under a threshold of about `floor`."""
        if self._baskets and min_lines >= self.complete_from:
            return self._baskets
        return self._code(replace(self.coding, min_count=floor, min_support=None, min_lines=min_lines))

    def _code(self, coding: Coding) -> Baskets:
        if self._baskets:
            self.runner.drop([self._baskets.table])
        self.pairs.cache_clear()
        self._baskets = code_baskets(self.runner, self.catalog, coding)
        self.complete_from = max(coding.min_count, coding.min_lines)
        return self._baskets

    def _count_pairs(self) -> Pairs:
        assert self._baskets
        return count_pairs(self.runner, self._baskets, self.options.counting)


def _coding(catalog: Catalog, options: Options) -> Coding:
    flags = {name: catalog.condition(options.given[name], name) for name in _QUESTIONS if name in options.given}
    allowed = [f"not {catalog.condition(options.exclude, 'exclude')}"] if options.exclude else []
    if options.antecedent and options.consequent:
        allowed.append(f"({flags['antecedent']} or {flags['consequent']})")
    return Coding(
        min_count=options.min_count or (GROUP_COUNT if options.by else 1),
        min_support=options.min_support,
        allowed=" and ".join(allowed) or None,
        anchor=None if options.prunes_by_measure else next(iter(flags.values()), None),  # that needs every subset
        flags=flags,
        keep_keys=bool(options.value),
        sample_seed=options.seed if options.sample else None,
    )
