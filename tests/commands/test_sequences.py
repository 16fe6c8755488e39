"""`sequences` on logs as they are, its published answers, and what it refuses."""

import os
import re
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from functools import partial
from pathlib import Path

import duckdb
import pyarrow
import pytest

import sqlmine
from sqlmine.search import sequences as search
from tests.helpers import records, run, store
from tests.running import sqlmine_cli

LOG = {"entity": "who", "time": "at", "item": "item"}
DATA = Path(os.environ.get("SQLMINE_DATA", ""))
public = pytest.mark.skipif(not DATA.name, reason="the public data is missing: set SQLMINE_DATA")
on_spark_too = partial(pytest.param, marks=pytest.mark.spark_too)
NOON = datetime(2026, 3, 28, 12)


def counts(result):
    return {row.pattern: row.count for row in result}


def log(*histories):
    """Each is a text with a letter an event."""
    return records("who at item", *((who, *each) for who, items in enumerate(histories) for each in enumerate(items)))


@pytest.mark.parametrize(
    ("type", "times", "gap"),
    [
        on_spark_too(
            "timestamp", [NOON, NOON + timedelta(minutes=30), NOON + timedelta(minutes=60, microseconds=1)], "30m"
        ),
        on_spark_too("date", [date(2026, 3, 28), date(2026, 3, 30), date(2026, 4, 2)], timedelta(days=2)),
        on_spark_too("double", [0.1, 0.4, 0.8], 0.3),
        on_spark_too("decimal(10,2)", [Decimal("-0.10"), Decimal("0.20"), Decimal("0.51")], "0.3"),
        ("double", [1767261600000001.0, 1767261600000002.0, 1767261600000004.0], 1),
        ("decimal(38,9)", [1767261600 + Decimal(each) / 10**9 for each in (1, 2, 4)], "0.000000001"),
    ],
    ids=["timestamp", "date", "double", "decimal", "long double", "long decimal"],
)
def test_a_gap_is_inclusive_for_each_type_of_time(db, type, times, gap):
    rows, columns = (
        records("who at item", *zip([1] * 3, times, "abc", strict=True)),
        {"who": "integer", "at": type, "item": "varchar"},
    )
    found = run(db, "sequences", rows, columns, **LOG, min_count=1, min_gap=gap, max_gap=gap, having="length > 1")
    assert counts(found) == {"a → b": 1}


def test_a_zone_of_the_session_does_not_move_a_gap(postgres):
    times = [datetime(2026, 3, 29, hour, 50, tzinfo=UTC) for hour in (0, 1, 3)]
    columns = {"who": "integer", "at": "timestamptz", "item": "varchar"}
    table = postgres.table(columns, zip([1] * 3, times, "abc", strict=True))
    address = f"{postgres.database}?options=-ctimezone%3DEurope/Berlin"
    found = sqlmine.sequences(address, table, **LOG, min_count=1, max_gap="1h", having="length > 1")
    assert counts(found) == {"a → b": 1}


def test_a_day_is_24_hours_across_a_change_of_the_clocks(tmp_path):
    rows = ["at;who;item", "2026-03-29 12:00:00+02;007;b", "2026-03-28 12:00:00+01;007;a", "2026-03-29T11:00:01Z;007;c"]
    (path := tmp_path / "log.csv").write_text("\n".join([*rows, "2026-03-28 12:30:00+01;7;c", ";7;a"]))
    found = sqlmine.sequences(path, **LOG, min_count=1, min_gap="2h", max_gap="1d", having="length > 1")
    assert counts(found) == {"a → b": 1}
    assert "2 entities" in str(found.summary) and "Skipped 1 row whose entity or time is NULL." in found.summary.notes


@pytest.mark.parametrize("zone", ["UTC", None])
def test_nanoseconds_are_read_whatever_the_zone_of_the_session(zone):
    times = pyarrow.array([datetime(2026, 3, 29, hour, 50) for hour in (1, 3, 4)], pyarrow.timestamp("ns", zone))
    with duckdb.connect() as connection:
        connection.execute("set timezone = 'Europe/Berlin'")
        connection.from_arrow(pyarrow.table({"who": [1] * 3, "at": times, "item": list("abc")})).to_table("log")
        found = sqlmine.sequences(connection, "log", **LOG, min_count=1, min_gap="2h", max_gap="2h")
    assert counts(found) == {"a": 1, "b": 1, "c": 1, "a → b": 1}


def test_the_conversion_offered_for_a_web_servers_times_works(tmp_path):
    (path := tmp_path / "log.csv").write_text(
        "who,at,item\n1,31/Dec/2025:23:50:00 +0000,a\n1,01/Jan/2026:01:10:00 +0100,b\n"
    )
    with pytest.raises(sqlmine.InputError) as refusal:
        sqlmine.sequences(path, **LOG)
    query = f"""select * replace ({re.search(r"strptime[^)]+.", str(refusal.value))[0]} as "at") from data"""
    assert "a → b" in counts(sqlmine.sequences(path, query=query, **LOG, min_count=1, min_gap="20m", max_gap="20m"))


@pytest.mark.parametrize(
    "text", ["1\t-1\t2\t-1\t-2\r\n", "1\t2 \n", '@ITEM=3="\n# a "comment\n1 -1 2'], ids=["tabs", "no ends", "quotes"]
)
def test_spmf_as_it_is_saved(tmp_path, text):
    (path := tmp_path / "log.txt").write_bytes(text.encode())
    assert counts(sqlmine.sequences(path, sequence_per_line=True, min_count=1)) == {"1": 1, "2": 1, "1 → 2": 1}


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
        ([1.0, 1e19], {"max_gap": 1}, "'at' is too large to measure gaps in"),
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


@pytest.mark.parametrize("line", ["<0> 1 -1 <3> 2 -1 -2", "1,2,3"])
def test_spmf_with_times_or_commas_is_refused(tmp_path, line):
    (path := tmp_path / "log.txt").write_text(line)
    with pytest.raises(sqlmine.InputError, match=f"holds '{line.split()[0]}'"):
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


def test_an_explosion_is_foreseen_but_not_past_the_longest_pattern_wanted(duck, monkeypatch):
    monkeypatch.setattr(search, "MAX_PATTERNS", 1000)
    monkeypatch.setattr(search, "_MEETINGS_A_LINE", 0)
    table = store(duck, log(*["abcd" * 8] * 8))
    with pytest.raises(sqlmine.LimitError, match="Level 7 would test"):
        sqlmine.sequences(duck.database, table, **LOG, min_count=2)
    assert len(sqlmine.sequences(duck.database, table, **LOG, min_count=2, max_len=5, max_rows=2000)) == 1364


def test_the_length_that_a_refusal_offers_is_short_enough(duck):
    table = store(duck, log(*["abcdefghijklmnopqrstuvwxyz"] * 2))
    with pytest.raises(sqlmine.LimitError, match="set --max-len 2,"):
        sqlmine.sequences(duck.database, table, **LOG, min_count=2, max_rows=1000)
    assert len(sqlmine.sequences(duck.database, table, **LOG, min_count=2, max_rows=1000, max_len=2)) == 26 + 325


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


def test_nanoseconds_with_a_zone_are_binned_too_and_a_gap_may_have_an_exponent():
    times = pyarrow.array([datetime(2026, 3, day) for day in (1, 9)], pyarrow.timestamp("ns", "UTC"))
    found = sqlmine.itemsets(pyarrow.table({"at": times}), attributes="at", bins="at=2026-03-05", min_count=1)
    assert [row.items for row in found] == [["at=(-inf, 2026-03-05)"], ["at=[2026-03-05, inf)"]]
    close = pyarrow.table({"who": [1, 1], "at": [0, 1e-6], "item": ["a", "b"]})
    assert "a → b" in counts(sqlmine.sequences(close, **LOG, min_count=1, max_gap=1e-6))
