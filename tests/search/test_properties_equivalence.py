"""Two ways of asking the same question get the same answer."""

from random import Random

import pytest

from tests import oracle
from tests.examples import for_random_examples
from tests.helpers import LINES, assert_same_rows, counts, dicts, lines, run
from tests.oracle.tables import random_baskets
from tests.oracle.variants import with_others

NARROWING = ["antecedent", "consequent", "containing", "exclude"]
WORDS = ["tea", "café", "чай", "牛奶", "bun"]


def is_named(item, names):
    return any(item == name or (str(name).endswith("=*") and str(item).startswith(name[:-1])) for name in names)


def passes(rule, option, names):
    sides = [option] if option in ("antecedent", "consequent") else ["antecedent", "consequent"]
    named = [is_named(item, names) for side in sides for item in rule[side] + rule.get(f"{side}_absent", [])]
    return {"containing": any(named), "exclude": not any(named)}.get(option, all(named))


@pytest.mark.parametrize("option", NARROWING)
def test_a_narrowed_run_is_the_full_run_filtered(db, option):
    others = [*NARROWING, "by", "levels", "edges", "overlapping", "absent", "value", "non_redundant", "significance"]

    def check(rng):
        scenario = rng.scenario(with_others(rng, [option], 3, others), "rules")
        narrowed = run(db, "rules", scenario.rows, scenario.columns, **scenario.options)
        full = run(db, "rules", scenario.rows, scenario.columns, **scenario.options_without(NARROWING))
        given = {name: scenario.options[name] for name in NARROWING if name in scenario.options}
        filtered = [rule for rule in dicts(full) if all(passes(rule, name, given[name]) for name in given)]
        assert_same_rows(dicts(narrowed), filtered)

    for_random_examples(db, option, check, duckdb=3)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["itemsets", "rules"])
def test_mining_by_group_is_one_run_a_group(db, command):
    others = ["levels", "edges", "absent", "value", "measures", "top", "sort_by", "max_len"]
    others += ["closed", "maximal", "min_jaccard"] if command == "itemsets" else ["significance", "one_per_itemset"]

    def check(rng):
        scenario = rng.scenario(with_others(rng, ["by"], 3, others), command)
        together = run(db, command, scenario.rows, scenario.columns, **scenario.options)
        apart = []
        for store in sorted({row["store"] for row in scenario.rows}, key=lambda store: (store is None, store)):
            rows = [row for row in scenario.rows if row["store"] == store]
            result = run(db, command, rows, scenario.columns, **{"min_count": 10} | scenario.options_without(["by"]))
            apart += [{"store": store} | row for row in dicts(result)]
        assert_same_rows(dicts(together), apart)

    for_random_examples(db, command, check, duckdb=4)


def as_compound_key(baskets):
    rows = [{"day": line["basket"] % 3, "till": line["basket"] // 3, "item": line["item"]} for line in lines(baskets)]
    return rows, None, {"basket": ["day", "till"], "item": "item"}


def as_list(baskets):
    rows = [{"tags": [*basket, *basket[:1], None]} for basket in baskets]
    return rows, {"tags": "varchar[]"}, {"item_list": "tags"}


def as_separated_text(baskets):
    return [{"tags": "|".join(basket)} for basket in baskets], None, {"item_list": "tags", "separator": "|"}


def as_item_columns(baskets):
    names = [f"item{number}" for number in range(len(WORDS))]
    rows = [dict.fromkeys(names) | dict(zip(names, basket, strict=False)) for basket in baskets]
    return rows, None, {"item": names}


def as_one_hot(baskets):
    return [{word: word in basket for word in WORDS} for basket in baskets], None, {"one_hot": "*"}


def as_documents(baskets):
    rows = [{"body": ", ".join(basket).upper() + "! " + " ".join(basket[:1])} for basket in baskets]
    return rows, None, {"words": "body"}


@pytest.mark.parametrize(
    "shape",
    [
        as_compound_key,
        as_list,
        as_separated_text,
        as_item_columns,
        as_one_hot,
        pytest.param(as_documents, marks=pytest.mark.spark_too),
    ],
)
def test_every_shape_of_the_same_baskets_gives_the_same_itemsets(db, shape):
    baskets = [*random_baskets(Random(0), WORDS, 12), [], WORDS, WORDS]
    rows, columns, options = shape(baskets)
    result = run(db, "itemsets", rows, columns, **options, min_count=2)
    assert counts(dicts(result)) == counts(oracle.mine("itemsets", lines(baskets), **LINES, min_count=2).rows)
    assert result.summary.baskets == len(baskets)
