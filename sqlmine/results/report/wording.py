"""The report's plain words: what was mined and how, and which rows are shown."""

from collections import defaultdict
from fractions import Fraction

from sqlmine.model.specs import RuleFilter
from sqlmine.model.words import counted
from sqlmine.results.report.excerpt import Excerpt
from sqlmine.results.screen import shows_each_item

_SHARES = {"min_support", "min_confidence", "max_range_support", "sample"}
_NUMBERS = {"min_lift", "min_jaccard", "min_collective_strength", "significance", "miss_probability"}
_CHARACTERS = {"separator", "delimiter"}


def scope(excerpt: Excerpt) -> str:
    """Which rows of the result the page holds."""
    if excerpt.is_whole:
        return f"This report holds the whole result: {counted(excerpt.total_rows, excerpt.kind.noun)}."
    return f"This report holds {cut(excerpt)}. The plots, the search and the filters see only these."


def cut(excerpt: Excerpt) -> str:
    shown = (
        f"{len(excerpt.rows):,} of the {excerpt.total_rows:,} {excerpt.kind.name}: those with the {_ranking(excerpt)}"
    )
    if excerpt.groups:
        groups = min(len(excerpt.rows), excerpt.total_groups)
        shown += f" in each group, from {groups:,} of the {counted(excerpt.total_groups, 'group')}"
    return shown


def choice_of_cards(excerpt: Excerpt) -> str:
    noun, ranking = excerpt.kind.noun, _ranking(excerpt) + " in its group" * bool(excerpt.groups)
    if shows_each_item(excerpt.metadata):
        return f"The best {noun} of each item, by {ranking}. The next best {noun}s fill any places left."
    return f"The {noun}s with the {_ranking(excerpt)}{' in their groups' * bool(excerpt.groups)}."


def _ranking(excerpt: Excerpt) -> str:
    return f"{'highest' if excerpt.descending else 'lowest'} {excerpt.sort_by.replace('_', ' ')}"


def empty_groups(excerpt: Excerpt) -> str:
    """A group with no row leaves no trace in a result, except that its baskets are in the total."""
    others = (excerpt.metadata.get("baskets") or 0) - excerpt.grouped_baskets
    if not excerpt.total_groups or others <= 0:
        return ""
    return f"Groups that gave no {excerpt.kind.noun} are not shown. They hold {counted(others, excerpt.basket)}."


def totals(excerpt: Excerpt) -> list[str]:
    metadata, sizes = excerpt.metadata, {row["total_baskets"] for row in excerpt.rows}
    baskets = metadata.get("baskets") or (sizes.pop() if len(sizes) == 1 and not excerpt.groups else None)
    counts = {excerpt.kind.noun: excerpt.total_rows, excerpt.basket: baskets, "item": metadata.get("items")}
    counts["group"] = excerpt.total_groups or None
    return [counted(round(count), noun) for noun, count in counts.items() if count is not None]


def settings(excerpt: Excerpt) -> list[tuple[str, str]]:
    """The source, the options given, the threshold that they came to, and each binned column's ranges."""
    metadata, options = excerpt.metadata, excerpt.options
    facts = [("Source", str(metadata["source"]))] if metadata.get("source") else []
    if metadata.get("kind") == "rules" and metadata.get("levels"):  # they were mined, not recounted
        options = {"min_confidence": RuleFilter.min_confidence} | options
    for name, value in sorted(options.items()):
        if value is not None:
            facts.append((name.replace("min_", "minimum_").replace("_", " ").capitalize(), _option_text(name, value)))
    if "min_count" in metadata:
        count = metadata["min_count"]
        facts.append(
            ("Frequent means", f"in at least {counted(count, excerpt.basket)}" if count else "differs by group")
        )
    ranges = defaultdict(list)
    for entry in metadata.get("ranges") or []:
        ranges[entry["column"]].append(entry["name"].removeprefix(f"{entry['column']}="))
    return facts + [(f"Ranges of {column}", " · ".join(names)) for column, names in ranges.items()]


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
