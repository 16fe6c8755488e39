"""The report's plain words: what was mined and how, and which rows are shown."""

from collections import defaultdict
from fractions import Fraction

from sqlmine.model.kinds import Computed
from sqlmine.model.specs import Offering, RuleFilter
from sqlmine.model.words import counted
from sqlmine.results.metadata import total_column
from sqlmine.results.report.excerpt import Excerpt

_SHARES = {"min_support", "min_confidence", "max_range_support", "sample"}
_NUMBERS = {"min_lift", "min_jaccard", "min_collective_strength", "significance", "miss_probability"}
_CHARACTERS = {"separator", "delimiter"}


def scope(excerpt: Excerpt) -> str:
    """Which rows of the result the page holds."""
    if excerpt.is_whole:
        return f"This report holds the whole result: {counted(excerpt.total_rows, excerpt.kind.noun)}."
    return f"This report holds {cut(excerpt)}. The plots, the search and the filters see only these."


def cut(excerpt: Excerpt) -> str:
    shown = f"{len(excerpt.rows):,} of the {counted(excerpt.total_rows, excerpt.kind.noun)}"
    if not excerpt.kind.sides:
        return shown
    shown += f": those with the {_ranking(excerpt)}"
    if excerpt.groups:
        groups = min(len(excerpt.rows), excerpt.total_groups)
        shown += f" in each group, from {groups:,} of the {counted(excerpt.total_groups, 'group')}"
    return shown


def choice_of_cards(excerpt: Excerpt) -> str:
    noun, ranking = excerpt.kind.noun, _ranking(excerpt) + " in its group" * bool(excerpt.groups)
    if excerpt.cards_show_each_item:
        return f"The best {noun} of each item, by {ranking}. The next best {noun}s fill any places left."
    return f"The {noun}s with the {_ranking(excerpt)}{' in their groups' * bool(excerpt.groups)}."


def is_by_size(excerpt: Excerpt) -> bool:
    """Whether the rows are sorted by a measure without its sign."""
    return isinstance(excerpt.sort_by, Computed) and excerpt.sort_by in excerpt.measures


def _ranking(excerpt: Excerpt) -> str:
    if is_by_size(excerpt):
        return f"{excerpt.sort_by} furthest from 0"
    return f"{'highest' if excerpt.descending else 'lowest'} {excerpt.sort_by.replace('_', ' ')}"


def about_control(excerpt: Excerpt) -> str:
    if excerpt.lift == "lift":
        return ""
    options = excerpt.options
    alike = " and ".join(["size"] * bool(options.get("control_for_size")) + list(options.get("control_for") or []))
    return f"The adjusted lift compares only {excerpt.basket}s that are alike{f' in {alike}' * bool(alike)}."


def about_sides(excerpt: Excerpt) -> str:
    """What a comparison's target and baseline were."""
    sentences = []
    for side in ("target", "baseline"):
        facts = []
        if condition := excerpt.options.get(side):
            facts.append(f"the rows where {condition}")
        elif excerpt.options:
            facts.append("all other rows")
        if excerpt.rows and not excerpt.groups:
            facts.append(counted(round(excerpt.rows[0][f"{side}_baskets"]), excerpt.basket))
        sentences += [f"The {side} is {': '.join(facts)}."] * bool(facts)
    return " ".join(sentences)


def about_test(excerpt: Excerpt) -> str:
    """How a backtest tried its offers."""
    options, baskets = excerpt.options, f"{excerpt.basket}s"
    tried = "One item was hidden from each held-out {} of two or more, and offers were made from the rest."
    if not options:
        return tried.format(excerpt.basket)
    held = f"The {baskets} where {options['test']}" if options.get("test") else f"A fifth of the {baskets}"
    offers = counted(Offering(options.get("top")).offers, "offer")
    warning = f" If the rules were mined on held-out {baskets} too, their hit rate flatters them." * (
        "rules" in options
    )
    return f"{held} were held out. {tried.format(excerpt.basket)} Each got up to {offers}.{warning}"


def about_steps(excerpt: Excerpt) -> str:
    """Who is counted in a sequence, and how far apart its steps may be."""
    options, sentences = excerpt.options, ["A pattern's count is the number of entities that took its steps in order."]
    if entity := options.get("entity"):
        sentences.append(f"An entity is one {_option_text('entity', entity)}.")
    if gap := gap_between_steps(excerpt):
        sentences.append(f"Each step comes {gap} after the one before.")
    if (span := options.get("max_span")) is not None:
        sentences.append(f"The last step comes at most {span} after the first.")
    if options:
        sentences.append(f"{'No other event comes' if options.get('adjacent') else 'Other events may come'} between.")
    return " ".join(sentences)


def gap_between_steps(excerpt: Excerpt) -> str:
    """Such as "at least 1d and at most 2w"."""
    bounds = {"at least": excerpt.options.get("min_gap"), "at most": excerpt.options.get("max_gap")}
    return " and ".join(f"{words} {gap}" for words, gap in bounds.items() if gap is not None)


def empty_groups(excerpt: Excerpt) -> str:
    """A group with no row leaves no trace in a result, except that its baskets are in the total."""
    if not excerpt.total_groups or excerpt.grouped_baskets is None:
        return ""
    if (others := (excerpt.metadata.get("baskets") or 0) - excerpt.grouped_baskets) <= 0:
        return ""
    return f"Groups that gave no {excerpt.kind.noun} are not shown. They hold {counted(others, excerpt.basket)}."


def totals(excerpt: Excerpt) -> list[str]:
    metadata, sizes = excerpt.metadata, {row.get(total_column(excerpt.kind)) for row in excerpt.rows}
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
    if (count := metadata.get("min_count")) or ("min_count" in metadata and excerpt.groups):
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
