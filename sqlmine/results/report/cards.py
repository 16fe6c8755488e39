"""The cards at the top of the page: the best rows in plain words."""

import math
from typing import NamedTuple

from sqlmine.model.words import counted
from sqlmine.results.report.excerpt import Excerpt
from sqlmine.results.report.measures import as_text
from sqlmine.results.report.patterns import Item, Pattern
from sqlmine.results.report.wording import gap_between_steps

_DOUBTFUL = 0.05  # an adjusted p-value above this


class Card(NamedTuple):
    figure: str
    unit: str
    pattern: Pattern
    sentence: str


def of_rule(rule: Pattern, excerpt: Excerpt) -> Card:
    row, (antecedent, consequent), basket = rule.row, rule.sides, excerpt.basket
    everything = f"the group's {basket}s" if rule.group else f"all {basket}s"
    sentence = (
        f"Of the {counted(round(row['antecedent_count']), basket)} with {_listed(antecedent)}, "
        f"{_percent(row['confidence'])} have {_listed(consequent)}, "
        f"against {_percent(row['consequent_count'] / row['total_baskets'])} of {everything}."
    )
    if row.get("previous_confidence") is not None:
        sentence += f" When the rule was mined, {_percent(row['previous_confidence'])} did."
    return Card(_times(row["lift"]), "as likely", rule, sentence)


def of_controlled_rule(rule: Pattern, excerpt: Excerpt) -> Card:
    row, (antecedent, consequent) = rule.row, rule.sides
    sentence = (
        f"Of the {counted(round(row['antecedent_count']), excerpt.basket)} with {_listed(antecedent)}, "
        f"{row['count']:,.0f} have {_listed(consequent)}. Among like {excerpt.basket}s, chance would give "
        f"{as_text('expected_count', row['expected_count'])}. The plain lift is {as_text('lift', row['lift'])}."
    )
    return Card(_times(row["adjusted_lift"]), "as often as expected", rule, sentence)


def of_cover_rule(rule: Pattern, excerpt: Excerpt) -> Card:
    row, (antecedent, consequent), basket = rule.row, rule.sides, excerpt.basket
    left = " that earlier rules left" * (row["rank"] > 1)
    sentence = (
        f"Rule {row['rank']:.0f}. Of the {basket}s with {_listed(antecedent)}{left}, "
        f"{_percent(row['new_confidence'])} have {_listed(consequent)}. That explains "
        f"{_percent(row['new_count'] / row['consequent_count'])} of the "
        f"{counted(round(row['consequent_count']), basket)} with {_listed(consequent)}."
    )
    return Card(f"{row['new_count']:,.0f}", "newly explained", rule, sentence)


def of_substitutes(pair: Pattern, excerpt: Excerpt) -> Card:
    row = pair.row
    sentence = (
        f"{_listed(pair.sides[0])} meet in {counted(round(row['count']), excerpt.basket)}. Among {excerpt.basket}s "
        f"of like size, chance would give {as_text('expected_count', row['expected_count'])}."
    )
    if not row["count"]:
        return Card("Never", "together", pair, sentence)
    return Card(_percent(1 - row["adjusted_lift"]), "less often together than expected", pair, sentence)


def of_change(itemset: Pattern, excerpt: Excerpt) -> Card:
    row = itemset.row
    target, baseline = (
        f"{_percent(row[f'{side}_support'])} of the {side}'s {excerpt.basket}s ({row[f'{side}_count']:,.0f})"
        for side in ("target", "baseline")
    )
    sentence = f"{target} have {_listed(itemset.sides[0])}, against {baseline}."
    if row["p_adjusted"] > _DOUBTFUL:
        sentence += " This could be chance."
    if not row["baseline_count"]:
        return Card("New", "in the target", itemset, sentence)
    if not row["target_count"]:
        return Card("Gone", "from the target", itemset, sentence)
    if row["ratio"] < 1:
        return Card(_percent(1 - row["ratio"]), "less common", itemset, sentence)
    return Card(_times(row["ratio"]), "as common", itemset, sentence)


def of_method(method: Pattern, excerpt: Excerpt) -> Card:
    row = method.row
    sentence = (
        f"The hidden item was offered to {row['hits']:,.0f} of {counted(round(row['baskets']), excerpt.basket)}, "
        f"and {row['offered']:,.0f} got any offer."
    )
    return Card(_percent(row["hit_rate"]), "hit rate", method, sentence)


def of_itemset(itemset: Pattern, excerpt: Excerpt) -> Card:
    row, basket = itemset.row, excerpt.basket
    sentence = (
        f"{row['count']:,.0f} of {counted(round(row['total_baskets']), basket)} have {_listed(itemset.sides[0])}."
    )
    return Card(_percent(row["support"]), f"of {basket}s", itemset, sentence)


def of_sequence(pattern: Pattern, excerpt: Excerpt) -> Card:
    row, (*before, last) = pattern.row, map(_listed, pattern.sides)
    gap, everyone = gap_between_steps(excerpt), "the group's entities" if pattern.group else "all entities"
    sentence = (
        f"Of the {counted(pattern.count_before, excerpt.basket)} with {', then '.join(before)}, "
        f"{_percent(row['confidence'])} go {'straight ' * bool(excerpt.options.get('adjacent'))}on to {last}"
        f"{f', {gap} later' * bool(gap)}. "
        f"Of {everyone}, {_percent(row['confidence'] / row['lift'])} have {last} at some time."
    )
    figure, unit = counted(round(row["count"]), excerpt.basket).split()
    return Card(figure, unit, pattern, sentence)


def _times(ratio: float) -> str:
    return "∞" if math.isinf(ratio) else f"{ratio:,.{0 if ratio >= 100 else 1 if ratio >= 2 else 2}f}×"


def _percent(share: float) -> str:
    """Three digits, or as many as it takes not to round up to 100%."""
    return f"{share * 100:.{8 if 0.999 < share < 1 else 3}g}%"


def _listed(items: list[Item]) -> str:
    names = [str(item) for item in items]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
