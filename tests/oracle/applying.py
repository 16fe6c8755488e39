"""Rules that were mined from one table, applied to another."""

from .groups import groups_of
from .items import coding_for
from .mining import mine
from .patterns import RULE_COLUMNS, Rule, pattern_of
from .tables import unweighted


def rules_on(new_rows, rows, options):
    """Each rule of `rows`: its group's columns, its stored row, and the same rule in the new baskets."""
    groups = groups_of(new_rows, coding_for(unweighted(rows, options), options), options)
    for stored in mine("rules", rows, **options).rows:
        by = {column: stored[column] for column in options.get("by", [])}
        sides = [pattern_of(stored[side], stored.get(f"{side}_absent", [])) for side in ("antecedent", "consequent")]
        yield by, stored, Rule(groups[tuple(by.values())], *sides)


def evaluate(new_rows, rows, options):
    return [
        by
        | {name: stored[name] for name in stored if name.endswith(("antecedent", "consequent", "_absent"))}
        | {name: rule.measure(name) for name in RULE_COLUMNS}
        | {f"previous_{name}": stored[name] for name in ("count", "support", "confidence", "lift")}
        for by, stored, rule in rules_on(unweighted(new_rows, options), rows, options)
    ]


def recommend(new_rows, rows, options, top):
    """Rules may tie for an offer, so in place of one antecedent each offer lists all the best `antecedents`."""
    fired = {}
    for by, stored, rule in rules_on(new_rows, rows, options):
        for basket in rule.group.holders(rule.antecedent):
            for item in set(stored["consequent"]) - rule.group.items[basket]:
                key = (*by.items(), (options["basket"], basket))
                fired.setdefault(key, {}).setdefault(item, []).append(stored)
    return [dict(key) | offer for key, rules_by_item in fired.items() for offer in ranked_offers(rules_by_item)[:top]]


def merit(rule):
    return -rule["confidence"], -rule["lift"], -rule["count"]


def ranked_offers(rules_by_item):
    best = {item: min(rules, key=merit) for item, rules in rules_by_item.items()}
    return [
        {
            "item": item,
            "rank": rank,
            "confidence": best[item]["confidence"],
            "lift": best[item]["lift"],
            "antecedents": [rule["antecedent"] for rule in rules_by_item[item] if merit(rule) == merit(best[item])],
        }
        for rank, item in enumerate(sorted(best, key=lambda item: (merit(best[item]), item)), 1)
    ]


def baskets(rows, antecedent, consequent, **options):
    group = groups_of(rows, coding_for(rows, options), options)[()]
    holding = group.holders(pattern_of([*antecedent, *consequent]))
    return [{options["basket"]: basket, "holds": basket in holding} for basket in group.holders(pattern_of(antecedent))]
