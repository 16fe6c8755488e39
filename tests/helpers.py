"""Small tables to mine, and the comparison of sqlmine's results with the oracle's."""

import csv
import math
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

import sqlmine

LECTURE = Path(__file__).parent.parent / "fixtures" / "lecture"
LINES = {"basket": "basket", "item": "item"}
D = "abc abc ab ac bc d"
TYPE_NAMES = {bool: "boolean", int: "bigint", float: "double", str: "varchar", Decimal: "decimal(10,2)"}


def lines(baskets):
    """Order lines from lists of items, or from a text such as 'ab ab c' with a letter an item."""
    baskets = baskets.split() if isinstance(baskets, str) else baskets
    return [{"basket": number, "item": item} for number, basket in enumerate(baskets, 1) for item in basket or [None]]


def records(names, *rows):
    return [dict(zip(names.split(), row, strict=True)) for row in rows]


def lecture(name):
    with open(LECTURE / f"{name}.csv", newline="") as file:
        return [
            {key: int(cell) if cell.isdigit() else cell for key, cell in row.items()} for row in csv.DictReader(file)
        ]


def as_csv(path, rows):
    with open(path, "w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return str(path)


def store(db, rows, columns=None):
    """Make a table of dicts. Without `columns`, each type is that of the column's first value."""
    if columns is None:
        first = {name: next((row[name] for row in rows if row[name] is not None), "") for name in rows[0]}
        columns = {name: TYPE_NAMES[type(value)] for name, value in first.items()}
    return db.table(columns, [tuple(row[name] for name in columns) for row in rows])


def run(db, command, rows, columns=None, **options):
    """Call sqlmine with the arguments that the oracle takes."""
    if "taxonomy" in options:
        options["taxonomy"] = store(db, options["taxonomy"])
    return getattr(sqlmine, command)(db.database, store(db, rows, columns), **options)


def dicts(result):
    return [dict(zip(result.columns, row, strict=True)) for row in result]


def counts(rows):
    """Each itemset's count, under its items joined by ' + '."""
    return {" + ".join(map(str, row["items"])): row["count"] for row in rows}


def by_rule(rows):
    """Each rule, under a name such as 'a + b -> not c'."""

    def side(row, name):
        return " + ".join([*map(str, row[name]), *(f"not {item}" for item in row.get(f"{name}_absent", []))])

    return {f"{side(row, 'antecedent')} -> {side(row, 'consequent')}": row for row in rows}


def assert_has(row, **figures):
    """Compare with figures that are given to six decimals."""
    assert {name: float(row[name]) for name in figures} == pytest.approx(figures, abs=1e-6)


def is_same(column, actual, expected):
    """Measures agree up to rounding; everything else, money included, exactly."""
    if actual is None or not isinstance(expected, float | Fraction):
        return actual == expected
    if column in ("p_value", "p_adjusted"):
        return math.isclose(actual, expected, rel_tol=1e-6, abs_tol=1e-200)
    return math.isclose(actual, expected, rel_tol=1e-9, abs_tol=1e-9)


def identity(row, columns):
    return repr(
        [row[name] for name in columns if isinstance(row[name], list) or name in ("store", "basket", "item", "method")]
    )


def assert_same_rows(actual, expected, ordered=True):
    """Compare the columns that the expected rows have: first which rows there are, then their values and order."""
    if not expected:
        assert actual == []
        return
    columns = list(expected[0])
    actual_order, expected_order = ([identity(row, columns) for row in rows] for rows in (actual, expected))
    missing, extra = set(expected_order) - set(actual_order), set(actual_order) - set(expected_order)
    assert not missing and not extra, f"missing: {sorted(missing)[:10]}\nnot expected: {sorted(extra)[:10]}"
    assert len(actual) == len(expected), f"{len(actual)} rows in place of {len(expected)}"
    found = dict(zip(actual_order, actual, strict=True))
    for key, row in zip(expected_order, expected, strict=True):
        wrong = {name: (found[key][name], row[name]) for name in row if not is_same(name, found[key][name], row[name])}
        assert not wrong, f"{key} has (actual, expected): {wrong}"
    if ordered:
        for position, (one, other) in enumerate(zip(actual_order, expected_order, strict=True)):
            assert one == other, f"row {position} is {one}, where {other} belongs"


def assert_mines_as_expected(db, scenario, **more_options):
    result = run(db, scenario.command, scenario.rows, scenario.columns, **(scenario.options | more_options))
    assert_same_rows(dicts(result), scenario.expected.rows)
    summary, expected = result.summary, scenario.expected
    assert (summary.baskets, summary.rows) == (expected.baskets, len(expected.rows)), str(summary)
    if not scenario.variants & {"by", "top"}:
        assert [summary.min_count] == expected.min_counts, str(summary)
    if not scenario.variants & {"antecedent", "consequent", "cover", "min_jaccard", "min_collective_strength"}:
        assert_same_levels(summary, expected, shortest=1 + ("containing" in scenario.variants))
    return result


def assert_same_levels(summary, expected, shortest=1):
    found = {each.level: each.frequent for each in summary.levels if each.frequent and each.level >= shortest}
    assert found == {length: number for length, number in expected.frequent.items() if length >= shortest}
    assert all(0 <= each.implied <= each.frequent <= each.candidates + each.implied for each in summary.levels)
