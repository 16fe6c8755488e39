"""From the itemsets that a search finds to the rows that a run reports."""

from dataclasses import dataclass, replace

from sqlmine.db.steps import Relation
from sqlmine.items.baskets import Coding, Counts, code_baskets
from sqlmine.items.dictionary import Dictionary
from sqlmine.model.kinds import ITEMSETS, RULES
from sqlmine.model.specs import Ranking, RuleFilter, SearchSpec
from sqlmine.patterns.controls import add_controls
from sqlmine.patterns.cover import cover
from sqlmine.patterns.from_baskets import add_from_baskets
from sqlmine.patterns.measures import RULE_KEYS, measure_itemsets, measure_rules, with_improvement
from sqlmine.patterns.rules import find_rules
from sqlmine.patterns.shortlist import Shortlist
from sqlmine.patterns.wanted import significant, wanted_of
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
        is_unfiltered = not (
            spec.rule_filter or spec.only or self.wanted.having or self._needs_keys or ranking.one_per_item
        )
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
        return bool(self.ranking.value or self.ranking.context.entity or self.wanted.used & {*ITEMSETS.measures})

    def bound(self, **bounds: int) -> None:
        """Change the bounds of all later searches."""
        self.coder.spec = replace(self.spec, bounds=replace(self.spec.bounds, **bounds))

    def at(self, counts: Counts | None) -> Mined:
        """At minimum counts, or with None at the user's threshold."""
        return self.of(find_itemsets(self.coder, counts))

    def of(self, found: Found) -> Mined:
        return Mined(found, self._rows(found))

    def _rows(self, found: Found) -> Relation:
        """The filters apply in the order of docs/measures.md."""
        runner, rules, ranking, lines = self.runner, self.spec.rule_filter, self.ranking, self.dictionary.lines
        if rules:
            rows = self._rules(found, rules)
        else:
            itemsets = found.itemsets if self._needs_keys else found.to_list()
            rows = measure_itemsets(self._named(found, itemsets), found, self.wanted.used)
        if ranking.significance:
            rows = runner.filter(rows, significant(ranking))
        if ranking.context.is_controlled:
            rows = add_controls(found, self.dictionary, runner.keep(rows), by_size=ranking.context.control_for_size)
        if ranking.value or ranking.context.entity:
            rows = add_from_baskets(self.dictionary, found, rows)
        if self.wanted.having:
            rows = runner.filter(rows, self.wanted.having)
        columns = [*(RULE_KEYS if rules else ["key"]), "grp", *self.columns]
        shortlist = Shortlist(runner, columns, self.order, ["grp"] * bool(lines.by))
        if rules and rules.one_per_itemset:
            rows = replace(shortlist, groups=["key"]).top(rows, 1)
        rows = shortlist.of(rows, ranking)
        return cover(found, rows, columns, self.order, ranking.cover) if ranking.cover else rows

    def _named(self, found: Found, itemsets: Relation) -> Relation:
        flags = [side for side in RULES.sides if side in self.spec.question.asked]
        baskets, labels = found.counter.baskets, self.dictionary.labels
        return self.runner.step("patterns/named", itemsets=itemsets, baskets=baskets, labels=labels, flags=flags)

    def _rules(self, found: Found, wanted: RuleFilter) -> Relation:
        runner, known, baskets, coding = self.runner, found.known, found.counter.baskets, self.coder.coding
        splits, number = find_rules(found, self.spec, wanted)
        sides = runner.step("patterns/sides", known=known, rules=splits) if number < known.rows else known
        named = runner.keep(self._named(found, sides))
        counted = runner.step("patterns/rule_counts", rules=splits, named=named, lists=self._side_lists, spec=self.spec)
        rules: Relation = with_improvement(found, counted) if "improvement" in self.wanted.used else counted
        items = baskets.items
        if "p_adjusted" in self.wanted.used and (coding.anchor or coding.allowed):  # it counts items before narrowing
            every_item = Coding(found.counts or coding.min_count, coding.min_support, absent=coding.absent)
            items = code_baskets(runner, self.dictionary, every_item).items
        return measure_rules(runner, rules, self.wanted.used, items, found.lattice.longest)
