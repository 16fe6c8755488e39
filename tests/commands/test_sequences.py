"""`sequences` on logs as they are, its published answers, and what it refuses."""

import os
from datetime import date, datetime, timedelta
from decimal import Decimal
from pathlib import Path

import duckdb
import pytest

import sqlmine
from tests.helpers import records, run, store
from tests.running import sqlmine_cli

LOG = {"entity": "who", "time": "at", "item": "item"}
DATA = Path(os.environ.get("SQLMINE_DATA", ""))
public = pytest.mark.skipif(not DATA.name, reason="the public data is missing: set SQLMINE_DATA")
NOON = datetime(2026, 3, 28, 12)


def counts(result):
    return {row.pattern: row.count for row in result}


def log(*histories):
    """Each is a text with a letter an event."""
    return records("who at item", *((who, *each) for who, items in enumerate(histories) for each in enumerate(items)))


@pytest.mark.spark_too
@pytest.mark.parametrize(
    ("type", "times", "gap"),
    [
        ("timestamp", [NOON, NOON + timedelta(minutes=30), NOON + timedelta(minutes=60, microseconds=1)], "30m"),
        ("date", [date(2026, 3, 28), date(2026, 3, 30), date(2026, 4, 2)], timedelta(days=2)),
        ("double", [0.1, 0.4, 0.8], 0.3),
        ("decimal(10,2)", [Decimal("-0.10"), Decimal("0.20"), Decimal("0.51")], "0.3"),
    ],
    ids=["timestamp", "date", "double", "decimal"],
)
def test_a_gap_is_inclusive_for_each_type_of_time(db, type, times, gap):
    rows, columns = (
        records("who at item", *zip([1] * 3, times, "abc", strict=True)),
        {"who": "integer", "at": type, "item": "varchar"},
    )
    found = run(db, "sequences", rows, columns, **LOG, min_count=1, min_gap=gap, max_gap=gap, having="length > 1")
    assert counts(found) == {"a → b": 1}


def test_a_day_is_24_hours_across_a_change_of_the_clocks(tmp_path):
    rows = ["at;who;item", "2026-03-29 12:00:00+02;007;b", "2026-03-28 12:00:00+01;007;a", "2026-03-29T11:00:01Z;007;c"]
    (path := tmp_path / "log.csv").write_text("\n".join([*rows, "2026-03-28 12:30:00+01;7;c", ";7;a"]))
    found = sqlmine.sequences(path, **LOG, min_count=1, min_gap="2h", max_gap="1d", having="length > 1")
    assert counts(found) == {"a → b": 1}
    assert "2 entities" in str(found.summary) and "Skipped 1 row whose entity or time is NULL." in found.summary.notes


def test_a_row_may_hold_a_list_and_items_have_labels(db):
    table = db.table({"who": "integer", "at": "integer", "item": "varchar"}, [(1, 1, "p,c"), (1, 2, "k")])
    names = store(db, records("item name", ("p", "phone"), ("c", "cable")))
    options = {"entity": "who", "time": "at", "item_list": "item", "label": "name", "labels": names}
    result = sqlmine.sequences(db.database, table, **options, min_count=1, only="maximal", starting_with="phone")
    assert [row[:4] for row in result] == [("c + p → k", ["c", "p", "k"], [1, 1, 2], ["cable", "phone", "k"])]
    assert "cable + phone → k" in repr(result)


def test_the_screen_shows_patterns_of_two_or_more_steps(tmp_path):
    (path := tmp_path / "log.txt").write_text("@CONVERTED_FROM_TEXT\na b -1 c -1 -2\n\na -1 c -1 -2\r\n-2\n")
    done = sqlmine_cli("sequences", path, "--sequence-per-line", "--min-count", 2)
    assert [line.split("  ")[0] for line in done.stdout.splitlines()[2:-1]] == ["a → c"]
    assert "3 entities" in done.stderr and "3 patterns" in done.stderr


def test_a_crawler_counts_once(duck):
    table = store(duck, log("ab", "ab", "ba"))
    duck.rows(f"insert into {table} select 9, n, chr(97 + (n % 3)::int) from range(100000) as t(n)")
    for gaps in [{}, {"max_gap": 50_000}]:
        found = counts(sqlmine.sequences(duck.database, table, **LOG, min_count=2, **gaps))
        assert found == {"a": 4, "b": 4, "a → b": 3, "b → a": 2}


@pytest.mark.parametrize(
    ("times", "options", "message"),
    [
        (["x", "y"], {}, "--time must be dates, times or numbers, but 'at' is text"),
        ([1.0, float("nan")], {}, "'at' holds nan, which cannot be ordered"),
        ([1, 2], {"max_gap": "30m"}, "--max-gap 30m has a unit, but the time 'at' is a number"),
        ([1, 2], {"max_span": "half an hour"}, "--max-span cannot be"),
        ([1, 2], {"min_gap": 3, "max_gap": 2}, "--min-gap 3 is more than --max-gap 2"),
        ([1, 2], {"only": "generators"}, "closed or maximal"),
        ([1, 2], {"time": None}, "--entity COLS --time COL --item COL"),
        ([1, 2], {"entity": "whom"}, "--entity: there is no column 'whom'"),
        ([1, 2], {"ending_with": "z"}, "--ending-with: there is no item 'z'"),
    ],
    ids=lambda each: each[:12] if isinstance(each, str) else "",
)
def test_an_error_names_its_cause(duck, times, options, message):
    with pytest.raises(sqlmine.InputError, match=message):
        run(duck, "sequences", records("who at item", *zip([1, 1], times, "ab", strict=True)), **LOG | options)


def test_a_gap_between_dates_needs_a_unit(duck):
    table = duck.table({"who": "integer", "at": "date", "item": "varchar"}, [(1, date(2026, 1, 1), "a")])
    with pytest.raises(sqlmine.InputError, match="--max-gap 14 needs a unit.*14d"):
        sqlmine.sequences(duck.database, table, **LOG, max_gap=14)


def test_spmf_with_times_is_refused(tmp_path):
    (path := tmp_path / "log.txt").write_text("<0> 1 -1 <3> 2 -1 -2\n")
    with pytest.raises(sqlmine.InputError, match="holds '<0>'"):
        sqlmine.sequences(path, sequence_per_line=True)


def test_an_empty_log_gives_an_empty_result(db):
    table = db.table({"who": "integer", "at": "integer", "item": "varchar"}, [])
    assert len(sqlmine.sequences(db.database, table, **LOG, max_gap=3, only="closed")) == 0


def test_an_explosion_is_refused_with_ways_out_that_work(duck):
    table = store(duck, log(*["abcdefghijklmnopqrstuvwxyz"] * 2))
    with pytest.raises(sqlmine.LimitError, match="set --max-len 3, set --max-gap, use --adjacent"):
        sqlmine.sequences(duck.database, table, **LOG, min_count=2, max_rows=10_000)
    assert len(sqlmine.sequences(duck.database, table, **LOG, min_count=2, max_len=3)) == 26 + 325 + 2600
    assert len(sqlmine.sequences(duck.database, table, **LOG, min_count=2, adjacent=True)) == 26 * 27 // 2


def test_a_threshold_that_is_found_rises_past_twins_or_keeps_patterns_short(duck):
    twins = ["abcdefghijklmnopqrstuvwxyz"] * 2
    raised = run(duck, "sequences", log(*twins, "ab"), **LOG, max_rows=5000)
    assert counts(raised) == {"a": 3, "b": 3, "a → b": 3} and "raised by one" in str(raised.summary)
    capped = run(duck, "sequences", log(*twins), **LOG, max_rows=5000)
    assert len(capped) == 26 + 325 + 2600 and "--max-len is 3" in str(capped.summary)


def test_the_command_after_an_empty_result_gives_rows(tmp_path):
    (path := tmp_path / "log.csv").write_text("who,at,item\n1,1,a\n1,9,b\n2,1,a\n2,9,b\n")
    hint = sqlmine.sequences(path, **LOG, min_count=5, max_gap=1).summary.hint
    assert "a → b" in sqlmine_cli(*hint.split()[1:]).stdout


@public
@pytest.mark.parametrize(
    ("options", "patterns"),
    [
        ({"min_support": 0.4}, 18),
        ({"min_support": 0.4, "only": "maximal"}, 2),
        ({"min_support": 0.4, "min_confidence": 0.5}, 10),
        ({"min_count": 2, "max_gap": 5}, 11),
        ({"min_count": 2, "max_span": 10}, 14),
        ({"min_count": 2, "adjacent": True}, 13),
    ],
    ids=str,
)
def test_zakis_example(db, options, patterns):
    events = map(str.split, (DATA / "sequences" / "zaki.txt").read_text().splitlines())
    rows = records("who at item", *((int(who), int(at), item) for who, at, _, *items in events for item in items))
    assert len(run(db, "sequences", rows, **LOG, **options)) == patterns


@public
@pytest.mark.parametrize(
    ("file", "count", "patterns"),
    [("spmf_example.txt", 3, 14), ("spmf_example.txt", 2, 53), ("leviathan.txt.gz", 117, 33_387)],
)
def test_spmfs_files(file, count, patterns):
    assert len(sqlmine.sequences(DATA / "sequences" / file, sequence_per_line=True, min_count=count)) == patterns


@public
@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "options", "of_each_length"),
    [
        (
            "select CustomerID as who, InvoiceDate as at, StockCode as item "
            "from '{}/online_retail.parquet' where Quantity > 0",
            {"min_count": 60},
            [1455, 5793],
        ),
        (
            "select household_id as who, transaction_timestamp::date as at, product_category as item "
            "from '{0}/journey_transactions.parquet' left join '{0}/journey_products.parquet' using (product_id)",
            {"min_count": 100, "max_gap": "14d"},
            [246, 25_950],
        ),
    ],
    ids=["online_retail", "journey"],
)
def test_the_next_purchase(query, options, of_each_length):
    with duckdb.connect() as connection:
        found = sqlmine.sequences(connection, query=query.format(DATA), **LOG, **options, max_len=2, max_step_len=1)
    assert [each.frequent for each in found.summary.levels] == of_each_length
