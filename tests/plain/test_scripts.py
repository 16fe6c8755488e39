"""What a compiled script does night after night, on data that it was not made for."""

from datetime import date
from decimal import Decimal

import pytest

import sqlmine
from tests.helpers import LINES, D, assert_same_rows, by_rule, dicts, lines, records, run, store
from tests.plain.running import assert_compiles_as_expected, compiled, run_script, selected, with_lists

WEIGHTED = LINES | {"weight": "times", "min_count": 1}
CASELESS = {"duckdb": "varchar collate nocase", "sqlite": "text collate nocase"}
ODD = ["it's", 'a "b"', "a\\", "x; -- y", "{{ 7 * 7 }}", "${a}", "two\n  lines", "/* é", "sqlmine_items"]


def weighted(*baskets):
    return records(
        "basket item times", *((n, item, times) for n, (items, times) in enumerate(baskets) for item in items)
    )


@pytest.mark.spark_too
def test_a_script_runs_every_night_and_a_failed_run_leaves_the_last_result(any_db):
    db, table, into = any_db, store(any_db, weighted(("ab", 2))), any_db.name_for_table()
    script = sqlmine.compile("itemsets", table, **WEIGHTED, max_len=1, into=into, replace=True, dialect=db.name)

    def counts():
        return {row["items"]: row["count"] for row in selected(db, f"select * from {into}_view")}

    run_script(db, script)
    db.rows(f"create view {into}_view as select * from {into}")
    assert counts() == {"a": 2, "b": 2}
    wrong = store(db, [*weighted(("ab", 2)), *weighted(("c", 5))])
    with pytest.raises(Exception, match="the same on each line of a basket"):
        run_script(db, script.replace(table, wrong, 2))
    assert counts() == {"a": 2, "b": 2}
    run_script(db, script.replace(table, store(db, weighted(("a", 3), ("c", 1))), 2))
    assert counts() == {"a": 3, "c": 1}
    with pytest.raises(Exception, match="sqlmine_items"):
        db.rows("select * from sqlmine_items")


def test_without_replace_a_table_is_not_overwritten(any_db):
    table, into = store(any_db, lines(D)), store(any_db, lines("z"))
    with pytest.raises(Exception, match="already exists"):
        run_script(any_db, sqlmine.compile("rules", table, **LINES, min_count=1, into=into, dialect=any_db.name))
    assert any_db.rows(f"select item from {into}") == [("z",)]


@pytest.mark.parametrize("wrong", [-1.0, 1.5, None, 4e9])
def test_a_wrong_weight_fails_the_run(any_db, wrong):
    with pytest.raises(Exception, match="--weight must be a whole number"):
        compiled(any_db, "itemsets", store(any_db, weighted(("a", 1.0), ("b", wrong))), **WEIGHTED)


@pytest.mark.parametrize(
    "threshold",
    [
        {"min_confidence": 2 / 3},
        {"min_confidence": "0.666666666666666667"},
        {"min_lift": "4/3"},
        {"min_lift": 1.33333334},
    ],
    ids=str,
)
def test_thresholds_are_exact_on_billions_of_baskets(any_db, threshold):
    """The rule a -> b has the confidence 2/3 and the lift 4/3."""
    rows = weighted(("ab", 10**9), ("a", 5 * 10**8), ("b", 5 * 10**8), ("c", 10**9))
    table = store(any_db, rows, {"basket": "smallint", "item": "varchar", "times": "integer"})
    found = compiled(any_db, "rules", table, **WEIGHTED, **threshold, measures="all")
    assert len(found) == 2 * (threshold in ({"min_confidence": 2 / 3}, {"min_lift": "4/3"}))
    assert all(row["chi_square"] == pytest.approx(10**9 / 3) for row in found)


@pytest.mark.parametrize("engine", CASELESS)
def test_a_collation_merges_no_baskets_groups_or_items(request, engine):
    db = request.getfixturevalue({"duckdb": "duck"}.get(engine, engine))
    rows = records("store basket item", *((s, b, i) for s in "nN" for b in "kKlLmMoOpP" for i in ["a", "A", "a "]))
    columns = dict.fromkeys(rows[0], CASELESS[engine])
    assert len(assert_compiles_as_expected(db, "itemsets", rows, columns, **LINES, by=["store"], min_count=1)) == 14


@pytest.mark.spark_too
def test_names_and_items_stay_text(any_db):
    columns = {"order": "integer", "It's {{ x }}": "varchar"}
    table = any_db.table(columns, [(number, item) for number, odd in enumerate(ODD) for item in (odd, "other")])
    shape = {"basket": "order", "item": ["It's {{ x }}"], "min_count": 1, "max_len": 2}
    found = compiled(any_db, "rules", table, **shape, antecedent=ODD[1:], where="'--' <> ';'")
    assert sorted(row["antecedent"] for row in found) == sorted(ODD[1:])


def test_ranges_are_named_as_the_main_path_names_them(any_db, duck):
    rows = records(
        "age price day kind",
        (19, Decimal("1.00"), date(2025, 12, 31), "x"),
        (20, Decimal("2.50"), date(2026, 1, 1), "x"),
        (45, Decimal("2.00"), None, ""),
        (45, Decimal("2.00"), None, ""),
    )
    columns = {"age": "integer", "price": "decimal(10,2)", "day": "date", "kind": "varchar"}
    options = {"attributes": list(columns), "bins": ["age=20,30", "price=2", "day=2026-01-01"], "min_count": 1}
    expected = dicts(run(duck, "itemsets", rows, columns, **options, merge="none", max_len=3))
    found = compiled(any_db, "itemsets", store(any_db, rows, columns), **options)
    assert_same_rows(list(map(with_lists, found)), expected, ordered=False)


def test_labels_come_from_another_table_and_a_query_is_the_source(any_db):
    table, names = store(any_db, lines(D)), store(any_db, records("item name", ("a", "Apple"), ("b", "")))
    options = {"query": f"select * from {table} where item < 'c'", "label": "name", "labels": names, "min_count": 3}
    [found] = compiled(any_db, "itemsets", None, **LINES, **options, having="length = 2", containing="Apple")
    assert (found["items"], found["labels"], found["total_baskets"]) == ("a + b", "Apple + b", 5)


def test_the_result_has_the_columns_of_flat_and_loads_back_as_rules(duck):
    table, into = store(duck, lines(D)), duck.name_for_table()
    options = LINES | {"min_count": 2, "label": "item", "measures": "phi"}
    run_script(duck, sqlmine.compile("rules", table, **options, into=into))
    flat = sqlmine.rules(duck.database, table, **options, flat=True)
    assert selected(duck, f"select * from {into}") == dicts(flat)
    recounted = dicts(sqlmine.evaluate(duck.database, table, **LINES, rules=into))
    assert by_rule(recounted).keys() == by_rule(dicts(sqlmine.rules(duck.database, table, **options))).keys()


def test_an_empty_source_gives_an_empty_result(any_db):
    table = any_db.table({"basket": "integer", "item": "varchar"}, [])
    assert compiled(any_db, "rules", table, **LINES, min_support=0.5, measures="all") == []


@pytest.mark.spark_too
def test_whole_doubles_are_named_and_matched_as_integers(any_db):
    table, tree = (
        store(any_db, lines([[10.0, 2e7], [10.0, 0.5]])),
        store(any_db, records("id kind", (10, "x"), (20_000_000, "y"))),
    )
    found = compiled(
        any_db, "itemsets", table, **LINES, min_count=1, max_len=1, taxonomy=tree, levels="id,kind", exclude=10
    )
    assert {row["items"]: row["count"] for row in found} == {"kind=x": 2, "kind=y": 1, "20000000": 1, "0.5": 1}


def test_a_32_bit_number_on_an_edge_is_in_the_bin_above(any_db):
    table = any_db.table({"size": "real"}, [(0.1,), (0.7,), (0.7,)])
    found = compiled(
        any_db, "itemsets", table, attributes="size", bins="size=0.7", min_count=1, having="count % 1.5 > 0.1"
    )
    assert {row["items"]: row["count"] for row in found} == {"size=(-inf, 0.7)": 1, "size=[0.7, inf)": 2}


def test_a_label_of_several_columns(any_db):
    table = store(any_db, records("basket item brand name", (1, "a", "Acme", "tea"), (1, "b", None, "jam")))
    found = compiled(any_db, "itemsets", table, **LINES, min_count=1, label="brand,name", having="length = 2")
    assert [row["labels"] for row in found] == ["Acme tea + jam"]


def test_postgres_keeps_the_last_result_if_its_columns_would_round_the_new_one(postgres):
    into, options = postgres.name_for_table(), LINES | {"min_count": 1, "replace": True, "dialect": "postgres"}
    run_script(postgres, sqlmine.compile("itemsets", store(postgres, lines([[1]])), into=into, **options))
    with pytest.raises(Exception, match="Drop that table once"):
        run_script(postgres, sqlmine.compile("itemsets", store(postgres, lines([[2.5]])), into=into, **options))
    assert postgres.rows(f"select item_1 from {into}") == [(1,)]
