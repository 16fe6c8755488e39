"""Shortlists, controls, substitutes, comparisons and offers, in the cases that random tables seldom meet."""

import shlex
from random import Random

import pytest

import sqlmine
from sqlmine import InputError
from tests.helpers import LINES, as_csv, assert_same_rows, dicts, lines, records, run, store
from tests.oracle.answers import answer
from tests.oracle.controls import band
from tests.oracle.tables import CONTEXT, random_baskets, with_context
from tests.results.test_script import replay
from tests.running import SHAPE, sqlmine_cli
from tests.search.test_properties_thresholds import dense_lines

COLUMNS = {"basket": "integer", "item": "varchar"} | CONTEXT
_chance = Random(3)
ROWS = with_context(_chance, lines(random_baskets(_chance, "abcdef", 40)))
CALLS = {
    "controls": ("rules", {"min_count": 4, "control_for_size": True, "control_for": "till", "entity": "customer"}),
    "cover": ("rules", {"min_count": 2, "consequent": "c", "cover": 3, "measures": "improvement"}),
    "shortlist": ("itemsets", {"across": "aisle", "label": "brand,size", "one_per_item": True}),
    "substitutes": ("substitutes", {"within": "aisle", "label": "brand"}),
    "compare": ("compare", {"target": "week >= 3", "min_support": 0.3, "non_redundant": True}),
    "recommend": ("recommend", {"fill_popular": True, "label": "brand"}),
    "backtest": ("backtest", {"test": "week >= 3", "top": 1}),
}


def as_arguments(options):
    flags = [(f"--{name.replace('_', '-')}", value) for name, value in options.items()]
    return [word for flag, value in flags for word in ([flag] if value is True else [flag, value])]


@pytest.mark.parametrize("name", CALLS)
def test_a_script_gives_the_same_rows(db, name, tmp_path):
    (command, options), script = CALLS[name], tmp_path / "run.sql"
    result = run(db, command, ROWS, COLUMNS, **LINES, **options, sql=script)
    shown, errors = replay(db, script)
    whole = [place for place, cell in enumerate(result[0]) if isinstance(cell, int | str)]
    assert errors == ""
    assert [[row[place] for place in whole] for row in shown] == [
        [str(row[place]) for place in whole] for row in result
    ]


@pytest.mark.parametrize("name", CALLS)
def test_a_flat_table_has_the_same_rows(duck, name):
    command, options = CALLS[name]
    lists = run(duck, command, ROWS, COLUMNS, **LINES, **options)
    flat = dicts(run(duck, command, ROWS, COLUMNS, **LINES, **options, flat=True, into=duck.name_for_table()))
    joined = [
        {name: " + ".join(cell) if isinstance(cell, list) else cell for name, cell in row.items()}
        for row in dicts(lists)
    ]
    assert [{name: row[name] or None for name in lists.columns} for row in flat] == [
        {name: cell or None for name, cell in row.items()} for row in joined
    ]


@pytest.mark.parametrize("name", CALLS)
def test_a_file_gives_what_a_table_does(duck, name, tmp_path):
    command, options = CALLS[name]
    rows = [row | {"basket": f"{row['basket']:03}"} for row in ROWS]
    from_file = getattr(sqlmine, command)(as_csv(tmp_path / "lines.csv", rows), **LINES, **options)
    assert list(from_file) == list(run(duck, command, rows, **LINES, **options)) != []
    shown = sqlmine_cli(command, tmp_path / "lines.csv", *SHAPE, *as_arguments(options))
    assert shown.returncode == 0, shown.stderr
    assert from_file.preview().caption in shown.stdout + shown.stderr


@pytest.mark.parametrize("by", [None, "day"])
@pytest.mark.parametrize("rows", [[], [ROWS[0] | {"item": None}]], ids=["no line", "no item"])
@pytest.mark.parametrize("name", CALLS)
def test_an_empty_input_gives_no_row_or_says_why(duck, name, rows, by):
    command, options = CALLS[name]
    reason = {"cover": "no item 'c'", "compare": "has no basket", "backtest": "held-out|leaves none"}.get(name)
    if reason:
        with pytest.raises(InputError, match=reason):
            run(duck, command, rows, COLUMNS, **LINES, **options, by=by)
    else:
        assert list(run(duck, command, rows, COLUMNS, **LINES, **options, by=by)) == []


@pytest.mark.parametrize(
    ("command", "options", "message"),
    [
        ("rules", {"cover": 2}, "--cover needs --consequent"),
        ("rules", {"cover": 2, "consequent": "a", "top": 1}, "Leave out --top"),
        ("rules", {"control_for_size": True, "max_absent": 1}, "--control-for-size .* --max-absent"),
        ("rules", {"control_for": "item"}, "differ in --control-for"),
        ("rules", {"control_for": "tills"}, "no column 'tills'"),
        ("rules", {"across": "isle"}, "no column 'isle'"),
        ("rules", {"having": "entity_count > 1"}, "needs --entity"),
        ("rules", {"sort_by": "adjusted_lift"}, "needs --control-for-size"),
        ("rules", {"item": None, "attributes": "aisle,size", "within": "brand"}, "--within needs --item"),
        ("itemsets", {"control_for_size": True}, "no meaning for itemsets"),
        ("substitutes", {"max_absent": 1}, "no meaning for substitutes"),
        ("substitutes", {"sort_by": "lift"}, "no measure 'lift'"),
        ("compare", {}, "needs --target"),
        ("compare", {"target": "week > 9"}, "The target has no basket"),
        ("compare", {"target": "week > 2", "baseline": "week > 9"}, "The baseline has no basket"),
        ("compare", {"target": "weak > 2"}, "--target"),
        ("compare", {"target": "week"}, "--target"),
        ("compare", {"target": "week > 2", "sample": 0.5}, "no meaning for compare"),
        ("recommend", {"sort_by": "count"}, "confidence or lift"),
        ("backtest", {"test": "true"}, "leaves none to learn from"),
        ("backtest", {"test": "week > 9"}, "Check --test"),
        ("backtest", {"weight": "day"}, "which to hold out with --test"),
        ("backtest", {"item": None, "basket": None, "attributes": "aisle,basket"}, "cannot hide a range"),
    ],
    ids=str,
)
def test_a_wrong_call_is_refused_by_name(duck, command, options, message):
    with pytest.raises(InputError, match=message):
        run(duck, command, ROWS, COLUMNS, **(LINES | options))


@pytest.mark.parametrize(
    "options",
    [
        {"min_count": 99, "across": "aisle", "control_for_size": True, "sort_by": "z", "entity": "customer"},
        {"min_count": 99, "consequent": "c", "cover": 2, "one_per_item": True},
        {"across": "aisle", "within": "aisle", "entity": "customer", "control_for": "till"},
    ],
    ids=" ".join,
)
def test_the_hint_after_an_empty_result_gives_rows(options, tmp_path):
    empty = sqlmine.rules(as_csv(tmp_path / "lines.csv", ROWS), **LINES, **options)
    followed = sqlmine_cli(*shlex.split(empty.summary.hint)[1:], "--format", "csv")
    assert len(empty) == 0 and len(followed.stdout.splitlines()) > 1, followed.stderr


@pytest.mark.parametrize(
    ("seed", "options"),
    [(4, {}), (4, {"sort_by": "z"}), (4, {"having": "adjusted_lift > 1"}), (1, {"sort_by": "improvement"})],
    ids=str,
)
def test_equal_measures_tie_however_they_were_summed(db, seed, options):
    """Each seed gives fractions that are equal, but differ as doubles."""
    rows = [line | {"till": line["basket"] % 3} for line in lines(random_baskets(Random(seed), "abcde", 22))]
    options = LINES | options | {"min_count": 1, "control_for": ["till"]}
    assert_same_rows(dicts(run(db, "rules", rows, **options)), answer("rules", rows, **options).rows)


def test_a_comparison_finds_its_threshold_on_both_sides_together(duck):
    rows, options = dense_lines(Random(0)), LINES | {"target": "basket > 40", "max_len": 4}
    found = run(duck, "compare", rows, **options)
    assert_same_rows(dicts(found), answer("compare", rows, **options).rows)
    assert min(max(row.target_count, row.baseline_count) for row in found) > 2


@pytest.mark.parametrize("name", ["controls", "cover", "substitutes", "compare", "backtest"])
def test_a_row_may_be_a_basket(duck, name):
    command, options = CALLS[name]
    options = {name: value for name, value in options.items() if name not in ("within", "label")}
    heads = {row["basket"]: row for row in ROWS}
    as_lines = [heads[row["basket"]] | {"item": row["item"]} for row in ROWS]
    as_lists = [
        head | {"item": ",".join(row["item"] or "" for row in ROWS if row["basket"] == basket)}
        for basket, head in heads.items()
    ]
    expected = list(run(duck, command, as_lines, COLUMNS, **LINES, **options))
    assert list(run(duck, command, as_lists, COLUMNS, item_list="item", **options)) == expected != []


def test_changes_with_equal_z_are_ordered_by_their_counts(duck):
    counts = [(target, baseline) for target in range(37) for baseline in range(37)]
    baskets = [[item for item, own in enumerate(counts) if own[side] > at] for side in (0, 1) for at in range(36)]
    options = LINES | {"target": "basket <= 36", "min_count": 1, "max_len": 1}
    assert_same_rows(
        dicts(run(duck, "compare", lines(baskets), **options)), answer("compare", lines(baskets), **options).rows
    )


def test_large_baskets_are_compared_within_their_band(db):
    assert [band(size) for size in (7, 8, 9, 15, 16, 19, 20, 39, 40)] == [7, 8, 8, 14, 16, 16, 20, 32, 40]
    chance = Random(0)
    sizes = [*range(42), 63, 64, 79, 80] * 2
    rows = lines(
        [chance.sample("abcd", min(size, 2)) + [f"{at}.{n}" for n in range(size - 2)] for at, size in enumerate(sizes)]
    )
    for command, own in [("substitutes", {}), ("rules", {"control_for_size": True})]:
        options = LINES | own | {"min_count": 2}
        assert_same_rows(dicts(run(db, command, rows, **options)), answer(command, rows, **options).rows)


@pytest.mark.parametrize(("asked", "least"), [("0", 3), ("1050", 2)])
def test_substitutes_keep_the_thousand_commonest_items_and_the_one_asked_about(duck, asked, least):
    """The rarest items have the most lines, which are repeats."""
    counts = {item: 3 if item < 1000 else 2 if item < 1100 else 1 for item in range(1200)}
    held = [((item + turn) % 7, item) for item, count in counts.items() for turn in range(count)]
    rows = records("basket item", *held, *[line for line in held if line[1] >= 1100] * 4)
    found = run(duck, "substitutes", rows, **LINES, containing=asked)
    assert found.summary.min_count == least
    assert_same_rows(dicts(found), answer("substitutes", rows, **LINES, containing=[int(asked)], min_count=least).rows)


@pytest.mark.parametrize("threshold", [{"min_count": 1}, {"min_support": 0.5}, {}], ids=str)
def test_a_group_may_be_empty_on_one_side(db, threshold):
    weeks = [("both", 1), ("both", 4), ("new", 4), (None, 1)]
    rows = [line | {"store": name, "week": week} for name, week in weeks for line in lines("ab " * 11 + "a " * week)]
    options = LINES | threshold | {"by": ["store"], "target": "week >= 3", "non_redundant": True}
    found = dicts(run(db, "compare", rows, **options))
    assert_same_rows(found, answer("compare", rows, **options).rows)
    assert {(row["baseline_baskets"], row["z"], row["p_adjusted"]) for row in found if row["store"] == "new"} == {
        (0, None, 1)
    }


def test_a_comparison_of_random_halves_stays_quiet(duck):
    """Each of the hundred groups is a trial, on the same baskets. In one more, an item does rise."""
    chance = Random(0)
    baskets = lines(random_baskets(chance, "abcdefg", 200))
    halves = [(trial, basket, chance.random() < 0.5) for trial in range(101) for basket in range(1, 201)]
    sides = store(duck, records("trial basket is_new", *halves))
    query = (
        f"select trial, basket, is_new, item from {store(duck, baskets)} join {sides} using (basket) "
        f"union all select *, 'z' from {sides} where trial = 100 and is_new and basket % 2 = 0"
    )
    found = sqlmine.compare(duck.database, query=query, **LINES, by="trial", target="is_new", significance=0.05)
    trials = {row.trial for row in found}
    assert 100 in trials and len(trials - {100}) <= 5


def test_nothing_of_the_held_out_baskets_is_learned(db):
    """Their items are the commonest, and always meet. One line is enough to hold a basket out."""
    rows = [line | {"is_late": line["item"] == "x"} for line in lines("ab " * 3 + "xy " * 20)]
    found = run(db, "backtest", rows, **LINES, test="is_late", min_count=1)
    assert [tuple(row)[:4] for row in found] == [
        ("rules", 20, 0, 0),
        ("rules_filled", 20, 20, 0),
        ("popular", 20, 20, 0),
    ]


def test_the_drawn_fifth_is_not_learned_either(duck):
    found = run(duck, "backtest", lines([[2 * at, 2 * at + 1] for at in range(50)]), **LINES, min_count=1, top=100)
    assert [(row.baskets, row.hits) for row in found] == [(10, 0)] * 3


@pytest.mark.parametrize("seed", [0, 1, 12345])
def test_each_item_is_as_likely_to_be_hidden(duck, seed):
    """Only `a` is ever offered, so a hit is a basket that hid it."""
    rows = lines(["a"] + ["abcd"] * 800)
    popular = run(duck, "backtest", rows, **LINES, test="basket > 1", seed=seed)[-1]
    assert popular.hit_rate == pytest.approx(1 / 4, abs=0.05)


def test_stored_rules_are_ranked_filled_and_tried(db):
    rules = db.name_for_table()
    run(db, "rules", lines("ab ab ab ac b b b b"), **LINES, min_count=1, into=rules)
    new = lines("a bz z z y")

    def offers(**options):
        return [(row.basket, row.item) for row in run(db, "recommend", new, **LINES, rules=rules, **options)]

    assert offers(top=1) == [(1, "b"), (2, "a")]
    assert offers(top=1, sort_by="lift") == [(1, "c"), (2, "a")]
    filled = {1: "bcz", 2: "ay", 3: "aby", 4: "aby", 5: "zab"}
    assert offers(top=3, fill_popular=True) == [(basket, item) for basket, items in filled.items() for item in items]
    tried = run(db, "backtest", lines("z z ab ab ab xy x"), **LINES, rules=rules, test="basket > 2", top=1)
    assert [tuple(row)[:4] for row in tried] == [("rules", 4, 3, 3), ("rules_filled", 4, 4, 3), ("popular", 4, 4, 0)]


@pytest.mark.parametrize("by", [None, "day"])
def test_evaluate_filters_what_it_recounted(db, by):
    rules, new = db.name_for_table(), store(db, ROWS[: len(ROWS) // 2], COLUMNS)
    run(db, "rules", ROWS, COLUMNS, **LINES, by=by, min_count=3, max_len=3, into=rules)
    every = dicts(sqlmine.evaluate(db.database, new, rules=rules))
    often = [row for row in every if row["count"] >= 3]
    fallen = [row for row in often if row["confidence"] < row["previous_confidence"]]
    best = [
        row for day in ((1, 2) if by else [None]) for row in [each for each in fallen if each.get("day") == day][:2]
    ]
    assert len(every) > len(often) > len(fallen) > len(best) > 0
    filters = {"min_count": 3, "having": "confidence < previous_confidence", "top": 2}
    assert dicts(sqlmine.evaluate(db.database, new, rules=rules, **filters)) == best


def test_a_star_leaves_out_the_columns_that_describe_a_record(duck):
    rows = records("who till a b", *[(who, "x", "p", "q") for who in "uvv"])
    found = run(duck, "rules", rows, attributes="*", entity="who", control_for="till", min_count=1)
    assert [(row.antecedent, row.entity_count, row.expected_count) for row in found] == [
        (["a=p"], 2, 3),
        (["b=q"], 2, 3),
    ]


def test_kinship_may_come_from_a_table_of_labels(db):
    facts = store(db, records("item aisle", ("a", 1), ("b", 1), ("c", 2)))
    for option, pairs in [("within", ["ab"]), ("across", ["ac", "ad", "bc", "bd", "cd"])]:
        found = run(db, "itemsets", lines("abcd"), **LINES, min_count=1, labels=facts, **{option: "aisle"})
        assert ["".join(row.items) for row in found if row.length == 2] == pairs
