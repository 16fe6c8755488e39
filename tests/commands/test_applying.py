"""Stored rules at work: recommend, evaluate and baskets."""

from random import Random

import pytest

import sqlmine
from sqlmine import InputError
from tests import oracle
from tests.examples import for_random_examples
from tests.helpers import (
    LINES,
    D,
    assert_has,
    assert_same_rows,
    by_rule,
    dicts,
    lines,
    records,
    run,
)
from tests.oracle.scenarios import draw_scenario
from tests.oracle.variants import FOR_ITEMSETS, VARIANTS, with_others

# These decide what a basket holds; the other variants only decide which rules are stored.
CODINGS = [
    "many_baskets",
    "by",
    "levels",
    "at_level",
    "edges",
    "adjacent",
    "overlapping",
    "unmerged",
    "absent",
    "label",
]


def stored_rules(db, rows, columns=None, **options):
    name = db.name_for_table()
    run(db, "rules", rows, columns, **options, into=name)
    return name


def assert_evaluates(db, scenario, rules, rows):
    own = {name: scenario.options[name] for name in ("where", "weight") if name in scenario.options}
    found = dicts(run(db, "evaluate", rows, scenario.columns, **scenario.shape, **own, rules=rules))
    assert_same_rows(found, oracle.evaluate(rows, scenario.rows, scenario.options), ordered=False)
    return found


def assert_recommends(db, scenario, rules, rows, top):
    found = dicts(run(db, "recommend", rows, scenario.columns, **scenario.shape, rules=rules, top=top))
    expected = oracle.recommend(rows, scenario.rows, scenario.options, top)
    best = {(offer.get("store"), offer["basket"], offer["item"]): offer.pop("antecedents") for offer in expected}
    assert_same_rows(found, expected, ordered=False)
    for offer in found:
        assert offer["antecedent"] in best[offer.get("store"), offer["basket"], offer["item"]]


def assert_applies_to_new_data(db, rng, scenario):
    rules = stored_rules(db, scenario.rows, scenario.columns, **scenario.options)
    new_rows = scenario.draw_new_rows(rng)
    assert_evaluates(db, scenario, rules, new_rows)
    assert_recommends(db, scenario, rules, new_rows, top=rng.choice([1, 2, 5]))


def check_recommendations_for_d(offers):
    ranked = sorted((offer["basket"], offer["rank"], offer["item"], float(offer["confidence"])) for offer in offers)
    assert ranked == [(1, 1, "b", 0.75), (1, 2, "c", 0.75), (2, 1, "c", 0.75)]


def test_each_missing_item_is_offered_once(db):
    rules = stored_rules(db, lines(D), **LINES, min_count=2, min_confidence=0.6)
    result = run(db, "recommend", lines("a ab abc z"), **LINES, rules=rules)
    assert result.columns == ["basket", "item", "rank", "confidence", "lift", "antecedent"]
    check_recommendations_for_d(dicts(result))


def test_rules_are_recounted_beside_their_stored_figures(db):
    rules = stored_rules(db, lines(D), **LINES, min_count=2, min_confidence=0.5)
    found = by_rule(dicts(run(db, "evaluate", lines("ab a ac b"), **LINES, rules=rules)))
    assert len(found) == 12
    assert_has(found["a -> b"], count=1, antecedent_count=3, consequent_count=2, total_baskets=4, lift=2 / 3)
    assert_has(found["a -> b"], previous_count=3, previous_support=0.5, previous_confidence=0.75, previous_lift=1.125)
    never_fired = found["b + c -> a"]
    assert (never_fired["count"], never_fired["antecedent_count"], never_fired["confidence"]) == (0, 0, None)


@pytest.mark.spark_too
def test_the_baskets_in_which_a_rule_holds_and_fails(db):
    result = run(db, "baskets", lines(D), **LINES, antecedent=["a", "b"], consequent=["c"])
    assert result.columns == ["basket", "holds"]
    assert sorted(tuple(row) for row in result) == [(1, True), (2, True), (3, False)]


@pytest.mark.spark_too
def test_an_item_of_the_stored_rules_may_be_missing_from_the_data(db):
    rules = stored_rules(db, lines(D), **LINES, min_count=2)

    def baskets(**rule):
        return run(db, "baskets", lines("ab a b"), **LINES, rules=rules, **rule)

    failing = baskets(antecedent="a", consequent="c")
    assert [tuple(row) for row in failing] == [(1, False), (2, False)]
    assert "No basket of this data holds 'c'." in failing.summary.notes
    assert [tuple(row) for row in baskets(antecedent="b", consequent_absent="c")] == [(1, True), (3, True)]
    assert list(baskets(antecedent="c", consequent="a")) == []
    with pytest.raises(InputError, match="no item 'z'"):
        baskets(antecedent="a", consequent="z")


def test_a_missing_item_may_be_named_by_its_stored_label(db):
    rows = records("basket item name", (1, 7, "tea"), (1, 8, "jam"), (2, 7, "tea"))
    rules = stored_rules(db, rows, **LINES, label="name", min_count=1)
    for missing in ("jam", 8):
        found = run(db, "baskets", rows[2:], rules=rules, antecedent="tea", consequent=missing)
        assert [tuple(row) for row in found] == [(2, False)]


def test_the_oracle_applies_the_rules_of_d():
    options = LINES | {"min_count": 2, "min_confidence": 0.6}
    check_recommendations_for_d(oracle.recommend(lines("a ab abc z"), lines(D), options, top=5))
    assert_has(by_rule(oracle.evaluate(lines("ab a ac b"), lines(D), options))["a -> b"], count=1, antecedent_count=3)
    held = oracle.baskets(lines(D), ["a", "b"], ["c"], **LINES)
    assert {row["basket"]: row["holds"] for row in held} == {1: True, 2: True, 3: False}


@pytest.mark.parametrize("variant", [name for name in VARIANTS if name not in FOR_ITEMSETS])
def test_evaluating_on_the_mining_data_gives_the_stored_counts(duck, variant):
    def check(rng):
        scenario = rng.scenario(with_others(rng, [variant], 1, CODINGS), "rules")
        rules = stored_rules(duck, scenario.rows, scenario.columns, **scenario.options)
        found = assert_evaluates(duck, scenario, rules, scenario.rows)
        assert [row["count"] for row in found] == [row["previous_count"] for row in found]

    for_random_examples(duck, f"evaluate {variant}", check, duckdb=1)


@pytest.mark.parametrize("variant", ["side_lengths", *CODINGS])
def test_rules_apply_to_new_data_as_they_were_mined(db, variant):
    def check(rng):
        scenario = rng.scenario(with_others(rng, [variant], 1, CODINGS), "rules")
        assert_applies_to_new_data(db, rng, scenario)

    for_random_examples(db, f"apply {variant}", check, duckdb=2)


@pytest.mark.spark_too
@pytest.mark.parametrize("variants", ["by levels absent max_len", "by unmerged"])
def test_rules_of_many_variants_apply_to_new_data(db, variants):
    rng = Random(variants)
    scenario = draw_scenario(rng, variants.split(), "rules")
    assert scenario.expected.rows
    print(scenario)
    assert_applies_to_new_data(db, rng, scenario)


def test_the_stored_quantiles_are_used_and_not_fresh_ones(db):
    attributes = {"attributes": ["age", "buys"]}
    mined = records("age buys", *[(age, "yes" if age < 50 else "no") for age in [20, 30, 40, 60, 70, 80] * 2])
    rules = stored_rules(db, mined, **attributes, bins=["age=quantile:2"], min_count=2, consequent=["buys=yes"])
    later = records("age buys", (20, "yes"), (25, "yes"), (30, "no"), (35, "yes"), (70, "yes"), (None, "no"))
    young = max(run(db, "evaluate", later, **attributes, rules=rules), key=lambda row: row.previous_confidence)
    assert (young.count, young.antecedent_count, young.total_baskets) == (3, 4, 6)


def test_rules_saved_to_a_file_apply_too(duck, tmp_path):
    path = str(tmp_path / "rules.parquet")
    run(duck, "rules", lines(D), **LINES, min_count=2, min_confidence=0.6).save(path)
    check_recommendations_for_d(dicts(run(duck, "recommend", lines("a ab abc z"), **LINES, rules=path)))


def test_the_baskets_of_any_rule(db):
    def check(rng):
        scenario = rng.scenario(with_others(rng, [], 1, ["many_baskets", "max_len"]), "rules")
        rule = rng.choice(scenario.expected.rows)
        sides = {side: rule[side] for side in ("antecedent", "consequent")}
        found = dicts(run(db, "baskets", scenario.rows, scenario.columns, **LINES, **sides))
        assert_same_rows(found, oracle.baskets(scenario.rows, **sides, **LINES), ordered=False)
        assert (sum(row["holds"] for row in found), len(found)) == (rule["count"], rule["antecedent_count"])

    for_random_examples(db, "baskets", check, duckdb=6, postgres=2)


TYPED_PAIRS = {
    "real": ("0.1", "16777216.5"),
    "double": ("0.1", "1e30"),
    "decimal(38, 10)": ("1.1", "12345678901234567890.0123456789"),
    "decimal(9, 2)": ("1.10", "100"),
    "timestamp": ("2024-01-02 03:04:05.5", "2024-01-02 00:00:00"),
    "timestamptz": ("2024-01-02 03:04:05+02", "2024-07-02 00:00:00+00"),
    "date": ("2024-01-02", "2024-01-03"),
    "boolean": ("true", "false"),
    "uuid": ("00000000-0000-0000-0000-00000000000a", "00000000-0000-0000-0000-00000000000b"),
}


@pytest.mark.parametrize("type", TYPED_PAIRS)
def test_saved_rules_with_groups_and_items_of_any_type_give_the_same_counts(db, tmp_path, type):
    own_names = {"postgres double": "double precision", "spark uuid": "string", "spark timestamptz": "timestamp"}
    type_name = own_names.get(f"{db.name} {type}", type)
    one, other = (f"cast('{text}' as {type_name})" for text in TYPED_PAIRS[type])
    rows = [f"select {g} as g, 1 as basket, {item} as item" for g in (one, other) for item in (one, other)]
    source = {"query": " union all ".join(rows), "by": "g", **LINES}
    rules = sqlmine.rules(db.database, **source, min_count=1)
    for format in "csv", "jsonl":
        rules.save(path := str(tmp_path / f"rules.{format}"))
        assert [row.count for row in sqlmine.evaluate(db.database, **source, rules=path)] == [1] * 4


def test_rules_with_a_no_break_space_apply_to_a_file(duck, tmp_path):
    rules = run(duck, "rules", lines([["a\u00a0b", "c"]]), **LINES, min_count=1)
    (path := tmp_path / "a.csv").write_text("basket,item\n1,a\u00a0b\n1,c\n", "utf-8")
    assert [row.count for row in sqlmine.evaluate(str(path), **LINES, rules=rules)] == [1, 1]


def test_the_encoding_is_for_saved_rules_if_no_other_file_takes_it(duck, tmp_path):
    saved, data = tmp_path / "rules.csv", tmp_path / "a.csv"
    run(duck, "rules", rows := lines("éb"), **LINES, min_count=1).save(str(saved))
    data.write_text("basket,item\n1,é\n1,b\n", "cp1252")
    options = LINES | {"rules": str(saved), "encoding": "cp1252"}
    assert [row.count for row in sqlmine.evaluate(str(data), **options)] == [1, 1]
    saved.write_text(saved.read_text("utf-8"), "cp1252")
    assert [row.count for row in run(duck, "evaluate", rows, **options)] == [1, 1]
