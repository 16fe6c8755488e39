"""The report's plain words: what was mined and how, which rows are shown, and what the best of them say."""

from collections import defaultdict
from fractions import Fraction
from typing import Any, NamedTuple

from sqlmine.model.kinds import ITEMSETS
from sqlmine.model.specs import RuleFilter
from sqlmine.model.words import counted
from sqlmine.results.report.excerpt import Excerpt
from sqlmine.results.report.patterns import Item, Pattern

MAX_FINDINGS = 6

_SHARES = {"min_support", "min_confidence", "max_range_support", "sample"}
_NUMBERS = {"min_lift", "min_jaccard", "min_collective_strength", "significance", "miss_probability"}
_CHARACTERS = {"separator", "delimiter"}


class Finding(NamedTuple):
    figure: str
    unit: str
    title: str
    group: str
    sentence: str


def percent(share: float) -> str:
    """Three digits, or as many as it takes not to round up to 100%."""
    return f"{share * 100:.{8 if 0.999 < share < 1 else 3}g}%"


def scope(excerpt: Excerpt) -> str:
    """Which rows of the result the page holds."""
    if excerpt.is_whole:
        return f"This report holds the whole result: {counted(excerpt.total_rows, excerpt.kind.noun)}."
    shown = f"This report holds {len(excerpt.rows):,} of the {excerpt.total_rows:,} {excerpt.kind.name}"
    order = f"those with the {ranking(excerpt)}"
    if excerpt.groups:
        groups = min(len(excerpt.rows), excerpt.total_groups)
        order += f" in each group, from {groups:,} of the {counted(excerpt.total_groups, 'group')}"
    return f"{shown}: {order}. The plots, the search and the filters see only these."


def ranking(excerpt: Excerpt) -> str:
    return f"{'highest' if excerpt.descending else 'lowest'} {excerpt.sort_by.replace('_', ' ')}"


def totals(excerpt: Excerpt, metadata: dict[str, Any]) -> list[str]:
    sizes = {row["total_baskets"] for row in excerpt.rows}
    baskets = metadata.get("baskets") or (sizes.pop() if len(sizes) == 1 and not excerpt.groups else None)
    counts = {excerpt.kind.noun: excerpt.total_rows, "basket": baskets, "item": metadata.get("items")}
    counts["group"] = excerpt.total_groups or None
    return [counted(round(count), noun) for noun, count in counts.items() if count is not None]


def settings(metadata: dict[str, Any]) -> list[tuple[str, str]]:
    """The source, the options given, the threshold that they came to, and each binned column's ranges."""
    facts = [("Source", str(metadata["source"]))] if metadata.get("source") else []
    options = metadata.get("options", {})
    if metadata.get("kind") == "rules" and metadata.get("levels"):  # they were mined, not recounted
        options = {"min_confidence": RuleFilter.min_confidence} | options
    for name, value in sorted(options.items()):
        if value is not None:
            facts.append((name.replace("min_", "minimum_").replace("_", " ").capitalize(), _option_text(name, value)))
    if "min_count" in metadata:
        count = metadata["min_count"]
        facts.append(("Frequent means", f"in at least {counted(count, 'basket')}" if count else "differs by group"))
    ranges = defaultdict(list)
    for entry in metadata.get("ranges") or []:
        ranges[entry["column"]].append(entry["name"].removeprefix(f"{entry['column']}="))
    return facts + [(f"Ranges of {column}", " · ".join(names)) for column, names in ranges.items()]


def findings(excerpt: Excerpt, patterns: list[Pattern]) -> list[Finding]:
    """The best patterns in words. A rule that shares an item with an earlier one of its group is passed over."""
    if excerpt.kind is ITEMSETS:
        combinations = [itemset for itemset in patterns if len(itemset.items) > 1]
        return [_read_itemset(itemset) for itemset in combinations[:MAX_FINDINGS]]
    chosen: list[Pattern] = []
    for rule in filter(_was_seen, patterns):
        if not any(rule.group == earlier.group and rule.items & earlier.items for earlier in chosen):
            chosen.append(rule)
        if len(chosen) == MAX_FINDINGS:
            break
    return [_read_rule(rule) for rule in chosen]


def _was_seen(rule: Pattern) -> bool:
    """False for a rule that was evaluated on data in which one of its sides never occurs."""
    return rule.row["confidence"] is not None and rule.row["lift"] is not None


def _read_rule(rule: Pattern) -> Finding:
    row, (antecedent, consequent) = rule.row, rule.sides
    sentence = (
        f"Of the {counted(round(row['antecedent_count']), 'basket')} with {_listed(antecedent)}, "
        f"{percent(row['confidence'])} have {_listed(consequent)}, "
        f"against {percent(row['consequent_count'] / row['total_baskets'])} of {_everything(rule)}."
    )
    if row.get("previous_confidence") is not None:
        sentence += f" When the rule was mined, {percent(row['previous_confidence'])} did."
    lift = f"{row['lift']:,.{0 if row['lift'] >= 100 else 1 if row['lift'] >= 2 else 2}f}×"
    return Finding(lift, "as likely", _title(rule), rule.group, sentence)


def _read_itemset(itemset: Pattern) -> Finding:
    row = itemset.row
    baskets = counted(round(row["total_baskets"]), "basket")
    sentence = f"{row['count']:,.0f} of {baskets} have {_listed(itemset.sides[0])}."
    return Finding(percent(row["support"]), "of baskets", _title(itemset), itemset.group, sentence)


def _title(pattern: Pattern) -> str:
    return " → ".join(" + ".join(map(str, side)) for side in pattern.sides)


def _everything(pattern: Pattern) -> str:
    return "the group's baskets" if pattern.group else "all baskets"


def _listed(items: list[Item]) -> str:
    names = [str(item) for item in items]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _option_text(name: str, value: object) -> str:
    if name in _SHARES:
        return f"{float(Fraction(str(value)) * 100):g}%"
    if name in _NUMBERS:
        return f"{float(Fraction(str(value))):g}"
    if name in _CHARACTERS:
        return repr(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
