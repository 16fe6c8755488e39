"""Bins that the oracle does not make: widths, quantiles, open ends, fractions and dates."""

import math
from datetime import date, timedelta
from itertools import groupby

import pytest

import sqlmine
from tests.examples import for_random_examples
from tests.helpers import counts, dicts, run

KINDS = {
    "integer": lambda n: n,
    "double": lambda n: n / 4,
    "date": lambda n: date(2024, 2, 20) + timedelta(days=n),
}


def ranges_of(db, values, kind, *bins, **options):
    rows = [{"x": value} for value in values]
    binning = {"bins": list(bins)} if bins else {}
    return counts(
        dicts(run(db, "itemsets", rows, {"x": kind}, attributes=["x"], **binning, **{"min_count": 1} | options))
    )


@pytest.mark.parametrize("kind", ["integer", "double", pytest.param("date", marks=pytest.mark.spark_too)])
def test_quantiles_cut_the_values_into_runs_of_about_equal_size(db, kind):
    def check(rng):
        # Each value has a tag, so the pairs show which range it fell in, whatever the ranges are called.
        numbers = sorted(rng.sample(range(-30, 30), 24))
        rows = [{"x": KINDS[kind](n), "tag": f"at {n}"} for n in numbers for _ in range(rng.randint(3, 4))]
        rows += [{"x": None, "tag": "null"}] * 5
        options = {"attributes": ["x", "tag"], "bins": ["x=quantile:4"], "merge": "none", "min_count": 1}
        found = dicts(run(db, "itemsets", rows, {"x": kind, "tag": "varchar"}, **options))
        pairs = [row["items"] for row in found if row["length"] == 2]
        assert sorted(tag for tag, _ in pairs) == sorted(f"tag=at {n}" for n in numbers)
        range_of = dict(pairs)
        runs = [name for name, _ in groupby(range_of[f"tag=at {n}"] for n in numbers)]
        assert len(runs) == len(set(runs)) == 4
        assert all(abs(counts(found)[name] - (len(rows) - 5) / 4) <= 8 for name in runs)

    for_random_examples(db, kind, check, duckdb=3)


def test_bins_are_half_open_and_values_beyond_the_edges_get_open_ranges(db):
    found = ranges_of(db, [-5, 19, 20, 29, 30, 39, 39, 40, 99, None], "integer", "x=20,30,40")
    assert found == {"x=..19": 2, "x=20..29": 2, "x=30..39": 3, "x=40..": 2}


def test_fractions_are_named_as_intervals_and_nan_falls_in_no_bin(db):
    found = ranges_of(db, [0.0, 1.25, 1.5, 2.75, 2.75, 3.0, math.nan, None], "double", "x=0,1.5,3")
    assert found == {"x=[0, 1.5)": 2, "x=[1.5, 3)": 3, "x=[3, inf)": 1}


def test_widths_count_from_a_multiple_of_the_width(db):
    found = ranges_of(db, [-7, -5, -1, 0, 4, 4, 13], "integer", "x=width:5", merge="none")
    assert found == {"x=-10..-6": 1, "x=-5..-1": 2, "x=0..4": 3, "x=10..14": 1}


def test_ten_values_are_kept_and_more_get_ten_quantiles(duck):
    assert ranges_of(duck, [*range(10)] * 3, "integer") == {f"x={n}": 3 for n in range(10)}
    assert list(ranges_of(duck, [*range(40)] * 3, "integer").values()) == pytest.approx([12] * 10, abs=3)


def test_exact_values_are_neither_binned_nor_merged(duck):
    values = [*range(100, 115)] * 3 + [7]
    assert ranges_of(duck, values, "integer", "x=exact", min_count=2) == {f"x={n}": 3 for n in range(100, 115)}


def test_a_constant_number_is_dropped_with_a_note(duck):
    rows = [{"floor": 5, "kind": kind} for kind in "aabb"]
    result = run(duck, "itemsets", rows, attributes=["floor", "kind"], min_count=1)
    assert counts(dicts(result)) == {"kind=a": 2, "kind=b": 2}
    assert any("floor" in note for note in result.summary.notes)


def test_an_identifier_is_no_attribute(duck):
    rows = [{"customer_id": f"c{n}", "kind": "ab"[n % 2]} for n in range(2000)]
    with pytest.raises(sqlmine.InputError, match="customer_id"):
        run(duck, "itemsets", rows, attributes="*", min_count=2)
