"""From the itemsets that a search finds to the rows that a run reports."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlmine.db.steps import Relation
from sqlmine.items.baskets import Coding, Counts, code_baskets
from sqlmine.items.dictionary import Dictionary
from sqlmine.model.errors import LimitError
from sqlmine.model.kinds import ITEMSETS, RULES
from sqlmine.model.specs import GROUP_COUNT, MAX_ROWS, Ranking, RuleFilter, SearchSpec
from sqlmine.patterns.measures import measure_itemsets, measure_rules
from sqlmine.patterns.rules import find_rules
from sqlmine.patterns.value import add_values
from sqlmine.patterns.wanted import wanted_of
from sqlmine.search.coder import Coder
from sqlmine.search.itemsets import Found, find_itemsets, found_on_the_way
from sqlmine.search.threshold import DEFAULT_LOWEST_COUNT, Threshold, find_threshold

_ROWS_UNASKED, _ROWS_A_TOP_ROW = 2_000_000, 100
_CAPPED_LENGTHS = (4, 3, 2)


@dataclass(frozen=True)
class Mined:
    """`rows` has key, grp, the lists of items, and the measures. `least` is a threshold read off the rows."""

    found: Found
    rows: Relation
    least: int | None = None


class Miner:
    def __init__(self, dictionary: Dictionary, spec: SearchSpec, ranking: Ranking, key_seed: int = 0) -> None:
        self.runner, self.dictionary, self.ranking = dictionary.runner, dictionary, ranking
        self.kind = RULES if spec.rule_filter else ITEMSETS
        self.wanted = wanted_of(self.kind, ranking, absent=bool(spec.question.max_absent))
        self.coder = Coder(dictionary, spec, key_seed)
        has = {"absent": self.coder.coding.absent, "labelled": bool(dictionary.labels)}
        self.columns, self._side_lists = self.kind.lists(**has) + self.wanted.shown, ITEMSETS.lists(**has)
        self.order = self.kind.order(ranking.sort_by, self.columns)
        is_unfiltered = not (spec.rule_filter or spec.only or self.wanted.having or self._needs_keys)
        if ranking.top and self._by_count and is_unfiltered and len(self.coder.coding.flags) < 2:
            self.coder.spec = replace(spec, first_of_ties=ranking.top)

    @property
    def spec(self) -> SearchSpec:
        return self.coder.spec

    def mine(self) -> Mined:
        if self.spec.support:
            return self.at(None)
        bounds = self.spec.bounds
        if bounds.max_rows == MAX_ROWS:  # nobody who gave no threshold expects that many
            self._bound(max_rows=min(max(_ROWS_UNASKED, _ROWS_A_TOP_ROW * (self.ranking.top or 0)), MAX_ROWS))
        if self.ranking.top and self._by_count:
            return self._commonest(self.ranking.top)
        return self._within_limits(find_threshold(self.coder))

    def at(self, counts: Counts | None) -> Mined:
        found = find_itemsets(self.coder, counts)
        return Mined(found, self._rows(found))

    @property
    def _by_count(self) -> bool:
        return self.order[0] == ("count", True)

    @property
    def _needs_keys(self) -> bool:
        return bool(self.ranking.value or self.wanted.used & {*ITEMSETS.measures})

    def _bound(self, **bounds: int) -> None:
        self.coder.spec = replace(self.spec, bounds=replace(self.spec.bounds, **bounds))

    def _within_limits(self, threshold: Threshold) -> Mined:
        """Where too many patterns tie at the threshold, it rises past them; or else they are kept short."""
        try:
            return self.at(threshold.counts)
        except LimitError as error:
            refusal = error
        with suppress(LimitError):
            if (
                threshold.complete != threshold.counts
                and (raised := self.at(threshold.complete)).found.lattice.longest > 1
            ):
                self.runner.notes.append("Too many patterns tie at the count that was found, so it was raised by one.")
                return raised
        for length in (each for each in _CAPPED_LENGTHS if each < (self.spec.bounds.longest or math.inf)):
            self._bound(max_len=length)
            with suppress(LimitError):
                capped = self.at(threshold.counts)
                self.runner.notes.append(
                    f"Too many patterns tie at the count that was found, so --max-len is {length}."
                )
                return capped
        raise refusal

    def _commonest(self, top: int) -> Mined:
        """Lower the threshold until it gives enough rows. Not every itemset gives one, so aim at more than `top`."""
        coding, grouped = self.coder.coding, bool(self.dictionary.lines.by)
        rules = top if self.spec.rule_filter and not (coding.flags or coding.absent) else 0
        rank, lowest = (8 if rules else 2) * top, GROUP_COUNT if grouped else DEFAULT_LOWEST_COUNT
        threshold, before = find_threshold(self.coder, rank, rules=rules), None
        while True:
            # If the count has stopped falling, the rows that are missing are among the ties.
            is_falling = threshold.counts != before and max(threshold.counts.values()) > lowest
            found = found_on_the_way(self.coder, threshold) if is_falling else None
            counts = threshold.complete if found else threshold.counts
            found = found or find_itemsets(self.coder, counts)
            rows = self.runner.keep(self._rows(found))
            filled = dict(self.runner.fetch("patterns/group_rows", rows=rows))
            if all(filled.get(group) == top or count <= lowest for group, count in counts.items()):
                break
            rank, before = rank * 4, threshold.counts
            threshold = find_threshold(self.coder, rank)
        if rows.rows < top and not grouped:
            found = find_itemsets(self.coder, 1)
            rows = self.runner.keep(self._rows(found))
        depends_on_threshold = "p_adjusted" in self.wanted.used or coding.absent or self.spec.only == "maximal"
        if rows.rows and not (depends_on_threshold or grouped):
            return Mined(found, rows, self.runner.aggregate(rows, "min(count)")[0])
        return Mined(found, rows)

    def _rows(self, found: Found) -> Relation:
        """The filters apply in this order: --non-redundant, --significance, --having, --one-per-itemset, --top."""
        runner, rules, ranking = self.runner, self.spec.rule_filter, self.ranking
        if rules:
            rows = self._rules(found, rules)
        else:
            itemsets = found.itemsets if self._needs_keys else found.to_list()
            rows = measure_itemsets(self._named(found, itemsets), found, self.wanted.used)
        if ranking.significance:
            rows = runner.filter(rows, f"p_adjusted <= {float(ranking.significance):.17e}")
        if ranking.value:
            rows = add_values(self.dictionary, found, rows)
        if self.wanted.having:
            rows = runner.filter(rows, self.wanted.having)
        if rules and rules.one_per_itemset:
            rows = self._best(rows, 1, of_each="key")
        if ranking.top:
            rows = self._best(rows, ranking.top, of_each="grp" if self.dictionary.lines.by else None)
        return rows

    def _best(self, rows: Relation, keep: int, of_each: str | None) -> Relation:
        if not of_each:
            return self.runner.step("db/ordered", rows=rows, order=self.order, limit=keep)
        columns = ["key", "grp", *self.columns]
        return self.runner.step(
            "patterns/best", patterns=rows, columns=columns, of_each=of_each, keep=keep, order=self.order
        )

    def _named(self, found: Found, itemsets: Relation) -> Relation:
        flags = [side for side in RULES.sides if side in self.spec.question.asked]
        baskets, labels = found.counter.baskets, self.dictionary.labels
        return self.runner.step("patterns/named", itemsets=itemsets, baskets=baskets, labels=labels, flags=flags)

    def _rules(self, found: Found, wanted: RuleFilter) -> Relation:
        runner, known, baskets, coding = self.runner, found.known, found.counter.baskets, self.coder.coding
        splits, number = find_rules(found, self.spec, wanted)
        sides = runner.step("patterns/sides", known=known, rules=splits) if number < known.rows else known
        named = runner.keep(self._named(found, sides))
        rules = runner.step("patterns/rule_counts", rules=splits, named=named, lists=self._side_lists, spec=self.spec)
        items = baskets.items
        if "p_adjusted" in self.wanted.used and (coding.anchor or coding.allowed):  # it counts items before narrowing
            every_item = Coding(found.counts or coding.min_count, coding.min_support, absent=coding.absent)
            items = code_baskets(runner, self.dictionary, every_item).items
        return measure_rules(runner, rules, self.wanted.used, items, found.lattice.longest)
