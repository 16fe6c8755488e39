"""Adds to patterns the measures that a run uses. The formulas are in sql/measures/."""

import math
from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from sqlmine import expressions
from sqlmine.columns import SIDES
from sqlmine.errors import InputError, nearest
from sqlmine.mining.having import portable
from sqlmine.mining.itemsets import Found
from sqlmine.mining.subsets import subset_counts
from sqlmine.options import Options
from sqlmine.runner import Relation, Runner

RULE_COUNTS = ["count", "antecedent_count", "consequent_count", "total_baskets"]
RULE_COLUMNS = ["count", "support", "confidence", "lift", *RULE_COUNTS[1:]]
ITEMSET_COLUMNS = ["length", "count", "support", "total_baskets"]
_RULE_FORMULAS = [
    *("antecedent_support", "consequent_support", "reverse_confidence", "leverage", "conviction", "certainty"),
    *("zhang", "phi", "chi_square", "odds_ratio", "all_confidence", "max_confidence", "kulczynski", "cosine"),
    *("jaccard", "imbalance", "collective_strength"),
]
_P_VALUES = ["p_value", "p_adjusted"]
_FROM_SUBSETS = ["jaccard", "chi_square", "collective_strength"]
VALUES = ["value", "basket_value"]
MEASURES = {
    "rules": _RULE_FORMULAS + _P_VALUES,
    "evaluate": [*_RULE_FORMULAS, "p_value"],
    "itemsets": ["interest_ratio", "all_confidence", "cosine", *_FROM_SUBSETS],
}
RULE_LISTS = [*SIDES["rules"], *SIDES["rules"].values()]
_LOWEST_IS_BEST = (*_P_VALUES, "imbalance")
_TERMS_A_BLOCK = 16
_STIRLING_RESTS = [0.0] + [math.lgamma(x + 1) - x * math.log(x) + x for x in range(1, 12)]


@dataclass(frozen=True)
class Wanted:
    """`shown` are the result's columns after its lists; `used` adds those that only --having needs."""

    shown: list[str]
    used: set[str]
    sort_by: str
    descending: bool
    having: str | None

    @property
    def needs_subsets(self) -> bool:
        return bool(self.used.intersection(_FROM_SUBSETS))


def wanted(options: Options) -> Wanted:
    usual = ITEMSET_COLUMNS if options.command == "itemsets" else RULE_COLUMNS
    offered = MEASURES[options.command]
    values = VALUES if options.value else []

    def known(name: str, option: str) -> str:
        if (name := name.strip().lower()) in (
            names := [*usual, *offered, *values, *["length"] * (options.command == "rules")]
        ):
            return name
        if name in VALUES:
            raise InputError(f"{option} uses {name}, which needs --value EXPR.")
        raise InputError(f"{option}: {options.command} has no measure {name!r}. {nearest(name, names)}")

    asked = [known(name, "--measures") for name in options.measures if name.lower() != "all"]
    asked = offered if "all" in map(str.lower, options.measures) else asked
    sort_by, descending = sort_order(options.sort_by, options.command)
    sort_by = known(sort_by, "--sort-by")
    shown = list(dict.fromkeys([*usual, *asked, *(_P_VALUES if options.significance else []), *values, sort_by]))
    if not options.having:
        return Wanted(shown, set(shown), sort_by, descending, None)
    having = expressions.expression(options.having, "--having", "duckdb").tree
    if not having or having.find(exp.Query, exp.AggFunc, exp.Window):
        raise InputError("--having is a condition on one row's measures, such as 'phi > 0.2 and count >= 30'.")
    sides = SIDES[options.command]
    lists = [*sides, *(sides.values() if options.max_absent else [])]
    used = set(shown)

    def as_double(node: exp.Expr) -> exp.Expr:
        if not isinstance(node, exp.Column) or node.sql().lower() in lists:
            return node
        used.add(name := known(node.sql() if node.table else node.name, "--having"))
        return exp.cast(exp.column(name), "double")

    condition = portable(having.transform(as_double))
    return Wanted(shown, used, sort_by, descending, condition)


def sort_order(sort_by: str | None, kind: str) -> tuple[str, bool]:
    """The measure to order by, and whether its highest values come first."""
    name, _, direction = (sort_by or ("count" if kind == "itemsets" else "lift")).lower().partition(":")
    if direction not in ("", "asc", "desc"):
        raise InputError(f"--sort-by takes MEASURE, MEASURE:asc or MEASURE:desc, not {sort_by!r}.")
    return name.strip(), direction == "desc" if direction else name.strip() not in _LOWEST_IS_BEST


def measure_rules(
    runner: Runner, rules: Relation, used: set[str], frequent_items: Relation | None = None, longest: int = 0
) -> Relation:
    """`frequent_items` and `longest`, the most items in a rule, are for p_adjusted."""
    if used.intersection(_P_VALUES):
        runner.progress("Testing significance")
        p_values = runner.table("measures/p_values", rules=rules, small=_STIRLING_RESTS, block=_TERMS_A_BLOCK)
        rules = runner.view("measures/joined", patterns=rules, added=p_values, columns=["p_value"], on=RULE_COUNTS)
    if "p_adjusted" in used:
        sizes = [size for (size,) in runner.fetch("measures/group_items", items=frequent_items)] or [0]
        layers = [
            (size, length, _possible_rules(size, length)) for size in sizes for length in range(2, max(longest, 2) + 1)
        ]
        rules = runner.view("measures/adjusted", rules=rules, items=frequent_items, layers=layers)
    formulas = [name for name in ["support", "confidence", "lift", *_RULE_FORMULAS] if name in used]
    return runner.view("measures/measured", kind="rule", patterns=rules, measures=formulas)


def _possible_rules(items: int, length: int) -> float:
    return float(min(math.comb(items, length) * (2**length - 2) * 2 ** (length - 1), 10**300))


def measure_itemsets(runner: Runner, named: Relation, found: Found, wanted: Wanted) -> Relation:
    formulas = [name for name in MEASURES["itemsets"] if name in wanted.used]
    if formulas:
        common: dict[str, Any] = {"itemsets": found.itemsets, "items": found.baskets.items}
        subsets = cells = None
        longest = runner.aggregate(found.itemsets, "max(length)")[0] or 1
        columns = ["commonest", "all_expected", "none_expected"]
        if wanted.needs_subsets:
            subsets, _ = subset_counts(
                runner, found.itemsets, found.known, "Each of jaccard, chi_square and collective_strength"
            )
            columns.append("with_any")
        if "chi_square" in formulas:
            cells = runner.table("measures/cells", subsets=subsets, longest=longest, **common)
            columns.append("cells_chi_square")
        facts = runner.table("measures/itemset_facts", subsets=subsets, cells=cells, longest=longest, **common)
        named = runner.view("measures/joined", patterns=named, added=facts, columns=columns, on=["key"])
    return runner.view("measures/measured", kind="itemset", patterns=named, measures=["support", *formulas])
