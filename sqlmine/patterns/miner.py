"""From the itemsets that a search finds to the rows that a run reports."""

from dataclasses import dataclass, replace

from sqlmine.db.steps import Relation
from sqlmine.items.baskets import Coding, Counts, code_baskets
from sqlmine.items.dictionary import Dictionary
from sqlmine.model.kinds import ITEMSETS, RULES
from sqlmine.model.specs import Ranking, RuleFilter, SearchSpec
from sqlmine.patterns.measures import measure_itemsets, measure_rules
from sqlmine.patterns.rules import find_rules
from sqlmine.patterns.value import add_values
from sqlmine.patterns.wanted import wanted_of
from sqlmine.search.coder import Coder
from sqlmine.search.itemsets import Found, find_itemsets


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
        if self.by_count and is_unfiltered and len(self.coder.coding.flags) < 2:
            self.coder.spec = replace(spec, first_of_ties=ranking.top)

    @property
    def spec(self) -> SearchSpec:
        return self.coder.spec

    @property
    def by_count(self) -> bool:
        """Whether only the commonest rows are wanted."""
        return bool(self.ranking.top) and self.order[0] == ("count", True)

    @property
    def _needs_keys(self) -> bool:
        return bool(self.ranking.value or self.wanted.used & {*ITEMSETS.measures})

    def bound(self, **bounds: int) -> None:
        """Change the bounds of all later searches."""
        self.coder.spec = replace(self.spec, bounds=replace(self.spec.bounds, **bounds))

    def at(self, counts: Counts | None) -> Mined:
        """At minimum counts, or with None at the user's threshold."""
        return self.of(find_itemsets(self.coder, counts))

    def of(self, found: Found) -> Mined:
        return Mined(found, self._rows(found))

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
