"""The cards at the top of the page: the best rows in plain words."""

from typing import NamedTuple

from sqlmine.model.words import counted
from sqlmine.results.report.patterns import Item, Pattern


class Card(NamedTuple):
    figure: str
    unit: str
    pattern: Pattern
    sentence: str


def of_rule(rule: Pattern, basket: str) -> Card:
    row, (antecedent, consequent) = rule.row, rule.sides
    everything = f"the group's {basket}s" if rule.group else f"all {basket}s"
    sentence = (
        f"Of the {counted(round(row['antecedent_count']), basket)} with {_listed(antecedent)}, "
        f"{_percent(row['confidence'])} have {_listed(consequent)}, "
        f"against {_percent(row['consequent_count'] / row['total_baskets'])} of {everything}."
    )
    if row.get("previous_confidence") is not None:
        sentence += f" When the rule was mined, {_percent(row['previous_confidence'])} did."
    lift = f"{row['lift']:,.{0 if row['lift'] >= 100 else 1 if row['lift'] >= 2 else 2}f}×"
    return Card(lift, "as likely", rule, sentence)


def of_itemset(itemset: Pattern, basket: str) -> Card:
    row = itemset.row
    sentence = (
        f"{row['count']:,.0f} of {counted(round(row['total_baskets']), basket)} have {_listed(itemset.sides[0])}."
    )
    return Card(_percent(row["support"]), f"of {basket}s", itemset, sentence)


def _percent(share: float) -> str:
    """Three digits, or as many as it takes not to round up to 100%."""
    return f"{share * 100:.{8 if 0.999 < share < 1 else 3}g}%"


def _listed(items: list[Item]) -> str:
    names = [str(item) for item in items]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
