"""The commands `rules` and `itemsets`."""

import math
from dataclasses import replace
from fractions import Fraction
from itertools import count

from sqlmine import measures
from sqlmine.commands.call import Call, Outcome
from sqlmine.errors import LimitError
from sqlmine.input.catalog import Catalog, read_catalog
from sqlmine.input.sources import Source
from sqlmine.mining.baskets import Coding, code_baskets
from sqlmine.mining.given import covers
from sqlmine.mining.itemsets import DEFAULT_LOWEST_COUNT, DEFAULT_RANK, Found, KeyCollision, Miner
from sqlmine.mining.rules import find_rules
from sqlmine.output.order import best_first, result_columns
from sqlmine.runner import Relation
from sqlmine.summary import Summary, counted

_HINTED_ROWS = 20
_FILTERS = ("min_support", "min_count", "min_lift", "having", "significance", "min_jaccard", "min_collective_strength")


def mine(call: Call) -> Outcome:
    wanted = measures.wanted(call.options)
    call.runner.shared["absent"] = bool(call.options.max_absent)
    source, lines = call.read_lines()
    catalog = read_catalog(call.runner, source, lines, call.options)
    for seed in count():
        call.runner.shared["seed"] = seed
        try:
            return Mining(call, source, catalog, wanted).outcome()
        except KeyCollision:
            continue
    raise AssertionError


class Mining:
    def __init__(self, call: Call, source: Source, catalog: Catalog, wanted: measures.Wanted) -> None:
        self.call, self.source, self.catalog, self.wanted = call, source, catalog, wanted
        self.runner, self.options = call.runner, call.options
        self.miner = Miner(self.runner, catalog, self.options)
        self.is_rules = self.options.command == "rules"
        self.side_lists = ["items", *["absent"] * bool(self.options.max_absent)]
        self.side_lists += [name for name in ("labels", "absent_labels")[: len(self.side_lists)] if catalog.labels]
        sides = ("antecedent", "consequent")
        self.lists = (
            [f"{side}_{each}".removesuffix("_items") for each in self.side_lists for side in sides]
            if self.is_rules
            else self.side_lists
        )

    def outcome(self) -> Outcome:
        by = [column.name for column in self.catalog.lines.by]
        own = {name: f"found.{name}" for name in self.lists + self.wanted.shown}
        columns = result_columns([(name, f"numbered.group_{number}") for number, name in enumerate(by, 1)], own)
        found, rows, min_count = self._at_threshold()
        if by:
            rows = self._note_empty_groups(found, rows)
        summary = self._summary(found, min_count)
        return Outcome(
            self.runner.view("result/columns", rows=rows, columns=columns, groups=self.catalog.lines.groups),
            best_first(self.lists, self.wanted.sort_by, self.wanted.descending, by),
            summary,
            self.call.metadata(summary, self.catalog.lines.ranges),
            if_empty=lambda: self._hint(summary),
            steps=self._steps(found) if self.options.keep_steps else {},
        )

    def _at_threshold(self) -> tuple[Found, Relation, int | None]:
        options = self.options
        if options.has_threshold or options.by:
            found, rows = self._patterns(None)
            counts = self.runner.one(
                "common/aggregate", relation=found.baskets.groups, aggregates=["min(min_count)", "max(min_count)"]
            )
            if counts[0] != counts[1]:
                self.runner.notes.append(f"The minimum count is from {counts[0]:,} to {counts[1]:,}, by group.")
            return found, rows, counts[0] if counts[0] == counts[1] else None
        if options.top and self.wanted.sort_by == "count" and self.wanted.descending:
            return self._commonest(options.top)
        min_count = self.miner.threshold(DEFAULT_RANK, DEFAULT_LOWEST_COUNT)
        return *self._patterns(min_count), min_count

    def _commonest(self, top: int) -> tuple[Found, Relation, int]:
        """Lower the threshold until it gives enough rows. Not every itemset gives one, so start with twice as many."""
        rank = 2 * top
        min_count = self.miner.threshold(rank, DEFAULT_LOWEST_COUNT)
        while True:
            found, view = self._patterns(min_count)
            rows = self.runner.keep(view)
            if rows.rows == top or min_count == 1:
                break
            rank *= 4
            min_count = min(self.miner.threshold(rank, DEFAULT_LOWEST_COUNT), min_count - 1) if min_count > 2 else 1
        depends_on_threshold = (
            "p_adjusted" in self.wanted.used or self.options.max_absent or self.options.only == "maximal"
        )
        if rows.rows and not depends_on_threshold:
            [min_count] = self.runner.one("common/aggregate", relation=rows, aggregates=["min(count)"])
        return found, rows, min_count

    def _patterns(self, min_count: int | None) -> tuple[Found, Relation]:
        """The filters apply in this order: --non-redundant, --significance, --having, --one-per-itemset, --top."""
        runner, options = self.runner, self.options
        found = self.miner.mine(min_count, self.is_rules or self.wanted.needs_subsets)
        rows = (
            self._rules(found)
            if self.is_rules
            else measures.measure_itemsets(runner, self._named(found, found.itemsets), found, self.wanted)
        )
        if options.significance:
            rows = runner.filter(rows, f"p_adjusted <= {float(options.significance):.17e}")
        if self.source.value:
            rows = self._with_values(found, rows)
        if self.wanted.having:
            rows = runner.filter(rows, self.wanted.having)
        order = best_first(self.lists, self.wanted.sort_by, self.wanted.descending)
        if options.one_per_itemset:
            rows = runner.view("result/best", patterns=rows, partition="key", keep=1, order=order)
        if options.top:
            rows = runner.view(
                "result/best", patterns=rows, partition="grp" if options.by else None, keep=options.top, order=order
            )
        return found, rows

    def _named(self, found: Found, itemsets: Relation) -> Relation:
        flags = [side for side in ("antecedent", "consequent") if side in self.options.given]
        step = self.runner.table if self.is_rules else self.runner.view
        return step(
            "result/named", itemsets=itemsets, items=found.baskets.items, labels=self.catalog.labels, flags=flags
        )

    def _rules(self, found: Found) -> Relation:
        runner = self.runner
        splits, number = find_rules(runner, found, self.options)
        sides = (
            runner.view("rules/sides", known=found.known, rules=splits) if number < found.known.rows else found.known
        )
        rules = runner.view(
            "rules/counts", rules=splits, named=self._named(found, sides), lists=self.side_lists, options=self.options
        )
        items = found.baskets.items
        if "p_adjusted" in self.wanted.used and (self.miner.coding.anchor or self.miner.coding.allowed):
            min_count = self.miner.coding.min_count if self.options.min_support else found.baskets.lowest_count
            items = code_baskets(runner, self.catalog, Coding(min_count, self.options.min_support)).items
        return measures.measure_rules(runner, rules, self.wanted.used, items, found.lattice.longest)

    def _with_values(self, found: Found, rows: Relation) -> Relation:
        runner, baskets = self.runner, found.baskets
        kind = self.source.value and self.source.value.kind
        sets = runner.table("measures/valued_sets", itemsets=found.itemsets, patterns=rows)
        held = runner.keep(covers(runner, baskets, sets))
        floating = kind in ("real", "double")
        amounts = runner.table(
            "measures/amounts", lines=self.catalog.lines.relation, baskets=baskets.table, covers=held, floating=floating
        )
        values = runner.table(
            "measures/values",
            amounts=amounts,
            codes=baskets.codes,
            covers=held,
            sets=sets,
            shared_lines=bool(self.catalog.taxonomy),
            type="double" if floating else "bigint" if kind == "integer" else None,
        )
        return runner.view(
            "measures/joined", patterns=rows, added=values, columns=["value", "basket_value"], on=["key"]
        )

    def _note_empty_groups(self, found: Found, view: Relation) -> Relation:
        rows = self.runner.keep(view)
        [filled] = self.runner.one("common/aggregate", relation=rows, aggregates=["count(distinct grp)"])
        groups = found.baskets.groups.rows
        self.runner.notes.append(f"{counted(groups, 'group')}, of which {groups - filled:,} left empty.")
        return rows

    def _summary(self, found: Found, min_count: int | None) -> Summary:
        levels = [level for level in found.lattice.levels.values() if level.joined or level.level == 1]
        levels[0].joined = levels[0].candidates = self.runner.count(
            self.miner.catalog.nodes
        ) + found.baskets.items.rows // 2 * bool(self.options.max_absent)
        if found.cut_short and self.options.max_len == self.options.longest:
            self.runner.notes.append(
                f"--max-len {self.options.max_len} ended the search; there may be longer patterns."
            )
        noun = "rule" if self.is_rules else "itemset"
        return Summary(noun, found.baskets.total, self.catalog.item_count, min_count, levels=levels)

    def _steps(self, found: Found) -> dict[str, Relation]:
        """The lecture's C and F tables."""
        runner, lattice = self.runner, found.lattice
        common = {
            "items": found.baskets.items,
            "groups": self.catalog.lines.groups,
            "by_names": [each.name for each in self.catalog.lines.by],
        }
        steps: dict[str, Relation] = {
            "c1": runner.view(
                "result/step", itemsets=self.miner.catalog.nodes, length=1, counted=False, level_1_nodes=True, **common
            )
        }
        for letter, levels in (("c", lattice.candidates), ("f", lattice.frequent)):
            for length in lattice.frequent.keys() & levels.keys():
                itemsets = runner.union(levels[length])
                steps[f"{letter}{length}"] = runner.view(
                    "result/step",
                    itemsets=itemsets,
                    length=length,
                    counted=letter == "f",
                    level_1_nodes=False,
                    **common,
                )
        return steps

    def _hint(self, summary: Summary) -> None:
        """Find thresholds that give rows, by mining the commonest pairs."""
        loose = self.call.changed(**dict.fromkeys([*_FILTERS, "sample", "seed", "miss_probability"]))
        trial = loose.changed(
            max_len=2,
            min_confidence=Fraction(0),
            **dict.fromkeys(["measures", "sort_by", "top", "only", "value", "keep_steps"]),
        )
        mining = Mining(trial, replace(self.source, value=None), self.catalog, measures.wanted(trial.options))
        try:
            min_count = mining.miner.threshold(_HINTED_ROWS, 1)
            _, rows = mining._patterns(min_count)
        except LimitError:
            summary.notes.append("Nothing met the thresholds. Try a lower support, or:")
            summary.hint = self.call.command_line("profile")
            return
        best = self.runner.one(
            "common/aggregate", relation=rows, aggregates=["max(confidence)" if self.is_rules else "max(count)"]
        )[0]
        if best is not None:
            confidence = (
                min(self.options.min_confidence, Fraction(math.floor(best * 1e4), 20_000))
                if self.is_rules and best < self.options.min_confidence
                else self.options.given.get("min_confidence")
            )
            summary.notes.append("Nothing met the thresholds. These give rows:")
            summary.hint = loose.command_line(
                min_count=min_count, min_confidence=confidence, max_len=2 if min_count <= 2 else self.options.max_len
            )
        elif self.catalog.item_count:
            summary.notes.append("No basket holds two such items, so no threshold gives a rule. To see the items:")
            summary.hint = loose.command_line(
                "itemsets", min_count=1, max_len=1, **dict.fromkeys(["measures", "sort_by", "containing", "exclude"])
            )
        else:
            summary.notes.append(
                "The input has no item, so no threshold gives a row. Check the source and --where with:"
            )
            summary.hint = self.call.command_line("profile", where=None)
