"""From the itemsets that a search finds to the rows that a run reports."""

from dataclasses import dataclass

from sqlmine.db.steps import Relation
from sqlmine.items.baskets import Coding, code_baskets
from sqlmine.items.dictionary import Dictionary
from sqlmine.model.kinds import ITEMSETS, RULES
from sqlmine.model.specs import Ranking, RuleFilter, SearchSpec
from sqlmine.patterns.measures import FROM_SUBSETS, measure_itemsets, measure_rules
from sqlmine.patterns.rules import find_rules
from sqlmine.patterns.value import add_values
from sqlmine.patterns.wanted import wanted_of
from sqlmine.search.coder import Coder
from sqlmine.search.itemsets import Found, find_itemsets, found_on_the_way
from sqlmine.search.threshold import DEFAULT_LOWEST_COUNT, find_threshold


@dataclass(frozen=True)
class Mined:
    """`rows` has key, grp, the lists of items, and the measures. `min_count` is None where it differs by group."""

    found: Found
    rows: Relation
    min_count: int | None


class Miner:
    def __init__(self, dictionary: Dictionary, spec: SearchSpec, ranking: Ranking, key_seed: int = 0) -> None:
        self.runner, self.dictionary, self.spec, self.ranking = dictionary.runner, dictionary, spec, ranking
        self.kind = RULES if spec.rule_filter else ITEMSETS
        self.wanted = wanted_of(self.kind, ranking, absent=bool(spec.question.max_absent))
        self.coder = Coder(dictionary, spec, key_seed)
        has = {"absent": self.coder.coding.absent, "labelled": bool(dictionary.labels)}
        self.columns, self._side_lists = self.kind.lists(**has) + self.wanted.shown, ITEMSETS.lists(**has)
        self.order = self.kind.order(ranking.sort_by, self.columns)
        self._needs_subsets = bool(spec.rule_filter) or not self.wanted.used.isdisjoint(FROM_SUBSETS)

    def mine(self) -> Mined:
        if self.spec.support or self.dictionary.lines.by:
            mined = self.at(None)
            groups = mined.found.counter.baskets.groups
            lowest, highest = self.runner.aggregate(groups, "min(min_count)", "max(min_count)")
            if lowest != highest:
                self.runner.notes.append(f"The minimum count is from {lowest:,} to {highest:,}, by group.")
            return Mined(mined.found, mined.rows, lowest if lowest == highest else None)
        if self.ranking.top and self.order[0] == ("count", True):
            return self._commonest(self.ranking.top)
        return self.at(find_threshold(self.coder).count)

    def at(self, min_count: int | None) -> Mined:
        found = find_itemsets(self.coder, min_count, self._needs_subsets)
        return Mined(found, self._rows(found), min_count)

    def _commonest(self, top: int) -> Mined:
        """Lower the threshold until it gives enough rows. Not every itemset gives one, so aim at more than `top`."""
        coding = self.coder.coding
        rules = top if self.spec.rule_filter and not (coding.flags or coding.absent) else 0
        rank = (8 if rules else 2) * top
        threshold = find_threshold(self.coder, rank, rules=rules)
        min_count = threshold.count
        while True:
            can_fall = min_count > DEFAULT_LOWEST_COUNT
            known = found_on_the_way(self.coder, threshold, self._needs_subsets) if can_fall else None
            found = known or find_itemsets(self.coder, min_count, self._needs_subsets)
            rows = self.runner.keep(self._rows(found))
            if rows.rows == top or min_count == 1:
                break
            rank *= 4
            min_count = (threshold := find_threshold(self.coder, rank)).count if can_fall else 1
        depends_on_threshold = "p_adjusted" in self.wanted.used or coding.absent or self.spec.only == "maximal"
        if rows.rows and not depends_on_threshold:
            return Mined(found, rows, self.runner.aggregate(rows, "min(count)")[0])
        return Mined(found, rows, found.counter.baskets.lowest_count)

    def _rows(self, found: Found) -> Relation:
        """The filters apply in this order: --non-redundant, --significance, --having, --one-per-itemset, --top."""
        runner, rules, ranking = self.runner, self.spec.rule_filter, self.ranking
        if rules:
            rows = self._rules(found, rules)
        else:
            rows = measure_itemsets(self._named(found, found.itemsets), found, self.wanted.used)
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
            min_count = coding.min_count if coding.min_support else baskets.lowest_count
            every_item = Coding(min_count, coding.min_support, absent=coding.absent)
            items = code_baskets(runner, self.dictionary, every_item).items
        return measure_rules(runner, rules, self.wanted.used, items, found.lattice.longest)
