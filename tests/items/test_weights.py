"""With --weight, the result is that of the data with each basket repeated."""

import shlex
from random import Random

import pandas
import polars
import pyarrow
import pytest

import sqlmine
from sqlmine import InputError, LimitError
from tests.helpers import LINES, as_csv, counts, dicts, lines, records, run
from tests.oracle.measures import ALL_MEASURES
from tests.oracle.tables import random_baskets
from tests.running import SHAPE, sqlmine_cli

WORDS = ["tea", "jam", "bun", "egg", "oil"]
BASKETS = [*random_baskets(Random(1), WORDS, 12), [], WORDS, ["fig"], ["nut", "tea"]]
TIMES = [3, 1, 0, 7, 2, 1, 16, 1, 5, 0, 2, 9, 4, 2, 0, 11]
COLUMNS = [*WORDS, "fig", "nut"]
FLAGS = [{word: int(word in basket) for word in COLUMNS} for basket in BASKETS]
PEOPLE = [
    {"age": 18 + number * 7 % 45, "pay": None if number == 4 else number**2 / 4, "town": "xyz"[number % 3]}
    for number in range(len(TIMES))
]
SHAPES = {
    "item_list": ([{"tags": ",".join(basket)} for basket in BASKETS], {"item_list": "tags"}),
    "words": ([{"body": " ".join(basket)} for basket in BASKETS], {"words": "body"}),
    "one_hot": (FLAGS, {"one_hot": "*"}),
    "items": ([{f"i{n}": [*basket, *[None] * 5][n] for n in range(5)} for basket in BASKETS], {"item": "*"}),
    "attributes": (PEOPLE, {"attributes": "*"}),
    "quantiles": (PEOPLE, {"attributes": "*", "bins": ["age=quantile:3", "pay=quantile:4"], "merge": "overlapping"}),
    "widths": (PEOPLE, {"attributes": ["age", "pay"], "bins": ["age=width:3", "pay=exact"], "merge": "none"}),
    "groups": (PEOPLE, {"attributes": "*", "by": "town"}),
}


def weighted(rows, times=TIMES):
    return [row | {"times": weight} for row, weight in zip(rows, times, strict=True)]


def repeated(rows):
    return [row for row, weight in zip(rows, TIMES, strict=True) for _ in range(weight)]


def weighted_lines(baskets=BASKETS, times=TIMES):
    return [line | {"times": times[line["basket"] - 1]} for line in lines(baskets)]


def assert_same_result(actual, expected):
    assert expected.summary.rows
    assert actual.columns == expected.columns
    assert [tuple(row) for row in actual] == [tuple(row) for row in expected]
    for name in "baskets", "items", "min_count":
        assert getattr(actual.summary, name) == getattr(expected.summary, name), name


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape(db, shape):
    rows, options = SHAPES[shape]
    options = options | {"min_support": 0.1, "min_count": 3}
    expected = run(db, "itemsets", repeated(rows), **options)
    assert_same_result(run(db, "itemsets", weighted(rows), **options, weight="times"), expected)


@pytest.mark.parametrize("shape", ["item_list", "quantiles", "groups"])
def test_profile(duck, shape):
    rows, options = SHAPES[shape]
    actual = run(duck, "profile", weighted(rows), **options, weight="times")
    expected = run(duck, "profile", repeated(rows), **options)
    assert_same_result(actual, expected)
    sizes_and_items = [
        str(each).partition("Frequent items")[0].partition("Basket sizes")[2] for each in (actual, expected)
    ]
    assert "Commonest items" in sizes_and_items[0]
    assert sizes_and_items[0] == sizes_and_items[1]


def test_the_commonest_label_is_that_of_the_most_baskets(duck):
    rows = records("basket item name times", (1, 7, "tee", 1), (2, 7, "tee", 1), (3, 7, "tea", 3), (4, 7, "chai", 0))
    [row] = run(duck, "itemsets", rows, **LINES, label="name", weight="times", min_count=1)
    assert (row.labels, row.count) == (["tea"], 5)


@pytest.mark.parametrize("counting", ["auto", "scan", "vertical", "projected"])
def test_weights_up_to_the_limit_are_exact(db, counting):
    rows = weighted_lines("abcd abc ab d", [2**31 + 1, 800_000_000, 52_516_350, 1])
    measures = ALL_MEASURES["rules"]
    found = run(db, "rules", rows, **LINES, weight="times", min_support=0.5, measures=measures, counting=counting)
    [rule] = [row for row in found if (row.antecedent, row.consequent) == (["a", "b"], ["c"])]
    assert (rule.count, rule.antecedent_count, rule.total_baskets) == (2_947_483_649, 2_999_999_999, 3_000_000_000)
    assert rule.lift == pytest.approx(3_000_000_000 / 2_999_999_999, rel=1e-13)


def test_a_value_times_its_weight_does_not_overflow(db):
    rows = records("basket item cents times", (1, "a", 2_000_000_000, 1_000_000))
    columns = {"basket": "integer", "item": "varchar", "cents": "integer", "times": "integer"}
    [row] = run(db, "itemsets", rows, columns, **LINES, value="cents + 0", weight="times", min_count=1)
    assert row.value == 2 * 10**15


def as_sparse(rows):
    return pandas.DataFrame(rows).astype(pandas.SparseDtype(int, 0))


def as_sparse_but_the_weight(rows):
    return pandas.DataFrame(rows).astype(dict.fromkeys(COLUMNS, pandas.SparseDtype(int, 0)))


@pytest.mark.parametrize("one_hot", ["*", COLUMNS], ids=["star", "named"])
@pytest.mark.parametrize(
    "frame", [list, pandas.DataFrame, polars.DataFrame, pyarrow.Table.from_pylist, as_sparse, as_sparse_but_the_weight]
)
def test_frames(frame, one_hot):
    options = {"one_hot": one_hot, "min_count": 3}
    actual = sqlmine.itemsets(frame(weighted(FLAGS)), **options, weight="Times * 1")
    assert_same_result(actual, sqlmine.itemsets(repeated(FLAGS), **options))


@pytest.mark.parametrize("shape", ["item_list", "one_hot", "items", "attributes"])
def test_files(tmp_path, shape):
    rows, options = SHAPES[shape]
    actual = sqlmine.itemsets(as_csv(tmp_path / "a.csv", weighted(rows)), **options, min_count=3, weight="times")
    assert_same_result(actual, sqlmine.itemsets(repeated(rows), **options, min_count=3))


@pytest.mark.parametrize("shape", ["one_hot", "quantiles"])
def test_evaluate_inherits_the_weight_with_the_shape(duck, shape):
    rows, options = SHAPES[shape]
    rules = run(duck, "rules", weighted(rows), **options, min_count=9, max_len=2, weight="times")
    later, options = rows[::-1], {name: options[name] for name in options.keys() - {"bins", "merge"}}
    expected = run(duck, "evaluate", repeated(later), **options, rules=rules)
    assert_same_result(run(duck, "evaluate", weighted(later), rules=rules), expected)
    assert_same_result(run(duck, "evaluate", weighted(later), **options, weight="times", rules=rules), expected)


def test_rules_that_were_mined_with_weights_apply_to_data_without_them(duck):
    rules = run(duck, "rules", weighted_lines("ab a", [3, 1]), **LINES, min_count=1, weight="times")
    assert [(row.basket, row.item) for row in run(duck, "recommend", lines("a"), rules=rules)] == [(1, "b")]
    assert [row.count for row in run(duck, "evaluate", lines("ab"), **LINES, rules=rules)] == [1, 1]
    assert [row.count for row in run(duck, "evaluate", lines("ab"), weight="1", rules=rules)] == [1, 1]
    with pytest.raises(InputError, match=r"mined with --weight.*give --weight 1\."):
        run(duck, "evaluate", lines("ab"), rules=rules)


@pytest.mark.parametrize(
    ("weight", "message"),
    [
        ("times - 2", "whole number .* it is -1"),
        ("nullif(times, 1)", "whole number .* it is NULL"),
        ("times * 0.5", r"whole number .* it is 0\.5"),
        ("times + 3000000000", "whole number from 0 to 3,000,000,000"),
        ("case when item = 'a' then times else 1 end", "the basket 1 disagree .* one has 1, and one 2"),
        ("item", "must be a number"),
        ("sum(times)", "the weight of one basket"),
        ("tims", "In --weight"),
    ],
)
def test_a_wrong_weight_is_an_error(db, weight, message):
    with pytest.raises(InputError, match=message):
        run(db, "itemsets", weighted_lines("ab a", [2, 1]), **LINES, weight=weight, min_count=1)


@pytest.mark.parametrize("weight", ["'nan'::double", "'inf'::double"])
def test_a_weight_must_be_finite(duck, weight):
    with pytest.raises(InputError, match="whole number"):
        run(duck, "itemsets", lines("ab"), **LINES, weight=weight)


def test_a_whole_number_may_be_a_double(duck):
    rows = records("basket item times", (1, "a", 2.0), (None, "a", 5.0))
    assert counts(dicts(run(duck, "itemsets", rows, **LINES, weight="times", min_count=1))) == {"a": 2}


def test_the_weights_may_not_add_up_past_the_limit(duck):
    with pytest.raises(LimitError, match="add up to 4,000,000,000"):
        run(duck, "itemsets", lines("ab a"), **LINES, weight="2000000000")


@pytest.mark.parametrize("command", ["itemsets", "rules", "profile"])
def test_weights_that_are_all_zero_leave_no_basket(duck, command):
    assert run(duck, command, lines("ab a"), **LINES, weight="0").summary.baskets == 0


@pytest.mark.parametrize(
    "arguments",
    [
        ["recommend", *SHAPE, "--rules", "rules.csv"],
        ["baskets", *SHAPE, "--antecedent", "tea", "--consequent", "jam"],
        ["report"],
        ["itemsets", *SHAPE, "--sample", "0.5", "--min-count", "9"],
        ["itemsets", "--basket-per-line"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_it_is_refused_where_it_has_no_meaning(tmp_path, arguments):
    done = sqlmine_cli(arguments[0], as_csv(tmp_path / "a.csv", weighted_lines()), *arguments[1:], "--weight", "times")
    assert done.returncode == 2
    assert "--weight" in done.stderr


def test_a_suggested_shape_leaves_the_weight_out(tmp_path):
    refused = sqlmine_cli(
        "itemsets", as_csv(tmp_path / "a.csv", weighted(FLAGS)), "--weight", "times", "--min-count", 3
    )
    suggested = shlex.split(refused.stderr.partition("Most likely:\n")[2].splitlines()[0])
    assert sqlmine_cli(*suggested[1:], "--output", saved := tmp_path / "found.parquet").returncode == 0
    expected = sqlmine.itemsets(repeated(FLAGS), one_hot="*", min_count=3)
    assert counts(polars.read_parquet(saved).to_dicts()) == counts(dicts(expected))
