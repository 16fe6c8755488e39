"""From the itemsets that a search finds to the rows that a run reports."""

from sqlmine.columns import SIDES
from sqlmine.input.catalog import Catalog
from sqlmine.mining import measures
from sqlmine.mining.baskets import Coding, code_baskets
from sqlmine.mining.coder import Coder
from sqlmine.mining.itemsets import Found, find_itemsets, found_on_the_way
from sqlmine.mining.rules import find_rules
from sqlmine.mining.threshold import DEFAULT_LOWEST_COUNT, find_threshold
from sqlmine.mining.value import add_values
from sqlmine.options import Options
from sqlmine.output.order import best_first
from sqlmine.runner import Relation, Runner

_SIDES = list(SIDES["rules"])


class Patterns:
    """The rows have key, grp, the `lists` of items, and the `wanted` measures."""

    def __init__(self, runner: Runner, catalog: Catalog, options: Options) -> None:
        self.runner, self.catalog, self.options = runner, catalog, options
        self.wanted = measures.wanted(options)
        self.coder = Coder(runner, catalog, options)
        self.is_rules = options.command == "rules"
        self._needs_subsets = self.is_rules or self.wanted.needs_subsets
        parts = 2 if options.max_absent else 1
        self._side_lists = ["items", "absent"][:parts] + ["labels", "absent_labels"][: parts * bool(catalog.labels)]
        rule_lists = [f"{side}_{each}".removesuffix("_items") for each in self._side_lists for side in _SIDES]
        self.lists = rule_lists if self.is_rules else self._side_lists

    def find(self) -> tuple[Found, Relation, int | None]:
        """What the search found, the rows, and the minimum count if all groups share one."""
        options = self.options
        if options.has_threshold or options.by:
            found, rows = self.at(None)
            lowest, highest = self.runner.aggregate(found.baskets.groups, "min(min_count)", "max(min_count)")
            if lowest != highest:
                self.runner.notes.append(f"The minimum count is from {lowest:,} to {highest:,}, by group.")
            return found, rows, lowest if lowest == highest else None
        if options.top and self.wanted.sort_by == "count" and self.wanted.descending:
            return self._commonest(options.top)
        min_count = find_threshold(self.coder).count
        return *self.at(min_count), min_count

    def _commonest(self, top: int) -> tuple[Found, Relation, int]:
        """Lower the threshold until it gives enough rows. Not every itemset gives one, so aim at more than `top`."""
        options = self.options
        rules = top if self.is_rules and not (self.coder.coding.flags or options.max_absent) else 0
        rank = (8 if rules else 2) * top
        threshold = find_threshold(self.coder, rank, rules=rules)
        min_count = threshold.count
        while True:
            can_fall = min_count > DEFAULT_LOWEST_COUNT
            known = found_on_the_way(self.coder, threshold.search, self._needs_subsets) if can_fall else None
            found = known or find_itemsets(self.coder, min_count, self._needs_subsets)
            rows = self.runner.keep(self._rows(found))
            if rows.rows == top or min_count == 1:
                break
            rank *= 4
            min_count = (threshold := find_threshold(self.coder, rank)).count if can_fall else 1
        min_count = found.baskets.lowest_count
        depends_on_threshold = "p_adjusted" in self.wanted.used or options.max_absent or options.only == "maximal"
        if rows.rows and not depends_on_threshold:
            [min_count] = self.runner.aggregate(rows, "min(count)")
        return found, rows, min_count

    def at(self, min_count: int | None) -> tuple[Found, Relation]:
        found = find_itemsets(self.coder, min_count, self._needs_subsets)
        return found, self._rows(found)

    def _rows(self, found: Found) -> Relation:
        """The filters apply in this order: --non-redundant, --significance, --having, --one-per-itemset, --top."""
        runner, options = self.runner, self.options
        if self.is_rules:
            rows = self._rules(found)
        else:
            rows = measures.measure_itemsets(runner, self._named(found, found.itemsets), found, self.wanted)
        if options.significance:
            rows = runner.filter(rows, f"p_adjusted <= {float(options.significance):.17e}")
        if options.value:
            rows = add_values(runner, self.catalog, found, rows)
        if self.wanted.having:
            rows = runner.filter(rows, self.wanted.having)
        order = best_first(self.lists, self.wanted.sort_by, self.wanted.descending)
        if options.one_per_itemset:
            rows = runner.view("result/best", patterns=rows, partition="key", keep=1, order=order)
        if options.top:
            group = "grp" if options.by else None
            rows = runner.view("result/best", patterns=rows, partition=group, keep=options.top, order=order)
        return rows

    def _named(self, found: Found, itemsets: Relation) -> Relation:
        flags = [side for side in _SIDES if side in self.options.given]
        step = self.runner.table if self.is_rules else self.runner.view
        labels = self.catalog.labels
        return step("result/named", itemsets=itemsets, items=found.baskets.items, labels=labels, flags=flags)

    def _rules(self, found: Found) -> Relation:
        runner, options, known = self.runner, self.options, found.known
        splits, number = find_rules(runner, found, options)
        named = self._named(
            found, runner.view("rules/sides", known=known, rules=splits) if number < known.rows else known
        )
        rules = runner.view("rules/counts", rules=splits, named=named, lists=self._side_lists, options=options)
        items, coding = found.baskets.items, self.coder.coding
        if "p_adjusted" in self.wanted.used and (coding.anchor or coding.allowed):  # it counts items before narrowing
            min_count = coding.min_count if options.min_support else found.baskets.lowest_count
            items = code_baskets(runner, self.catalog, Coding(min_count, options.min_support)).items
        return measures.measure_rules(runner, rules, self.wanted.used, items, found.lattice.longest)
