"""The HTML report: what it holds, read from the file. test_report_in_browser.py tests how it behaves."""

import base64
import json
import re
import zlib
from itertools import combinations

import duckdb
import pytest

from sqlmine.model.errors import InputError
from sqlmine.results.report import write_report

pytest.importorskip("plotly")

BASKETS = [
    {"bread", "butter", "milk"},
    {"yogurt", "milk", "eggs"},
    {"bread", "yogurt", "milk", "cheese"},
    {"yogurt", "milk", "eggs"},
    {"yogurt", "milk", "cheese"},
]
MARKUP = {
    "milk": "<b>milk</b>",
    "yogurt": "</script><img src=x>",
    "eggs": "&amp; %{x} $e$ <!--",
    "cheese": "<a href='x'>č</a><br>",
}
LEVELS = [
    {"level": 1, "joined": 6, "candidates": 6, "frequent": 5},
    {"level": 2, "joined": 10, "candidates": 10, "frequent": 6},
    {"level": 3, "joined": 2, "candidates": 2, "frequent": 2},
]


def five_baskets(names=None):
    """A connection with the tables `itemsets` and `rules` of the five baskets, at count 2 and confidence 0.5."""
    baskets = [{(names or {}).get(item, item) for item in basket} for basket in BASKETS]
    subsets = [list(items) for size in (1, 2, 3) for items in combinations(sorted(set().union(*baskets)), size)]
    counts = [(items, sum(basket.issuperset(items) for basket in baskets)) for items in subsets]
    con = duckdb.connect()
    con.execute("create table counts (items text[], count bigint)")
    con.executemany("insert into counts values (?, ?)", [row for row in counts if row[1] >= 2])
    con.execute("""
        create table itemsets as
        select items, len(items) as length, count, count / 5 as support, 5 as total_baskets from counts;
        create table rules as
        select x.items as antecedent, y.items as consequent, z.count, z.support, z.count / x.count as confidence,
            z.count * 5 / (x.count * y.count) as lift,
            x.count as antecedent_count, y.count as consequent_count, 5 as total_baskets
        from itemsets x, itemsets y, itemsets z
        where list_sort(x.items || y.items) = z.items and 2 * z.count >= x.count
    """)
    return con


def many_rules(count, antecedent="[i]", first=""):
    """A table of rules whose lift grows with i."""
    return f"""(
        select {first} {antecedent} as antecedent, [-1 - i % 7] as consequent, 5 as count, 0.05 as support,
            0.5 as confidence, 1 + i / 100 as lift, 10 as antecedent_count, 20 as consequent_count,
            100 as total_baskets, i / {count} as p_value, i / {count} as imbalance
        from range({count}) as numbers (i)
    )"""


def mined(kind="rules", **options):
    described = {"format": 1, "version": "0.1.0", "kind": kind, "source": "sales", "options": options}
    return described | {"baskets": 5, "items": 6, "min_count": 2, "levels": LEVELS, "ranges": []}


def data_of(html):
    return json.loads(re.search(r'<script id="data" type="application/json">(.*?)</script>', html)[1])


def picture_of(html, name):
    return json.loads(zlib.decompress(base64.b64decode(data_of(html)["pictures"])))[name]


def cards_of(html):
    return re.findall("<h3>(.*?)</h3>", html)


def column(html, measure):
    data = data_of(html)
    return [values[[each["name"] for each in data["measures"]].index(measure)] for _, _, values, _ in data["rows"]]


@pytest.fixture(scope="module")
def con():
    return five_baskets()


@pytest.fixture
def report(con, tmp_path):
    def write(table, metadata, con=con):
        write_report(con, table, metadata, tmp_path / "report.html")
        return (tmp_path / "report.html").read_text(encoding="utf-8")

    return write


def test_it_says_what_was_mined_and_reads_the_best_rule(report):
    metadata = mined(basket=["order_id"], min_support="1/200", min_lift="3/2")
    html = report("rules", metadata | {"ranges": [{"column": "age", "name": "age=20..29", "low": "20", "high": "30"}]})
    assert "19 rules · 5 baskets · 6 items" in html
    for name, value in [("Minimum support", "0.5%"), ("Minimum lift", "1.5"), ("Ranges of age", "20..29")]:
        assert f"<dt>{name}</dt><dd>{value}</dd>" in html
    assert "Of the 2 baskets with cheese, 100% have milk and yogurt, against 80% of all baskets." in html


def test_the_bytes_do_not_depend_on_row_order_or_session_defaults(report):
    other = five_baskets()
    other.execute("set default_order = 'desc'; set default_null_order = 'nulls_first'")
    assert report("rules", mined()) == report("(from rules order by hash(consequent, antecedent))", mined(), other)


def test_it_only_reads(report, tmp_path):
    with duckdb.connect(tmp_path / "rules.duckdb") as writer:
        writer.execute(f'create table "my rules" as from {many_rules(3)}')
    with duckdb.connect(tmp_path / "rules.duckdb", read_only=True) as reader:
        assert "3 rules · 100 baskets" in report('"my rules"', {}, reader)
        assert reader.execute("select table_name from duckdb_tables()").fetchall() == [("my rules",)]


@pytest.mark.parametrize(
    ("sort_by", "words", "first_lift"),
    [
        (None, "highest lift", 60.99),
        ("lift:asc", "lowest lift", 1),
        ("p_value", "lowest p value", 1),
        ("imbalance", "lowest imbalance", 1),
        ("p_value:desc", "highest p value", 60.99),
    ],
)
def test_a_large_result_is_cut_to_its_best_rows_and_says_so(report, sort_by, words, first_lift):
    html = report(many_rules(6000), mined(sort_by=sort_by))
    assert f"5,000 of the 6,000 rules: those with the {words}." in html
    assert column(html, "lift")[0] == pytest.approx(first_lift)


@pytest.mark.parametrize("metadata", [mined(by=["Store"]), {}])
def test_every_group_is_represented(report, metadata):
    html = report(many_rules(9000, first="case when i > 0 then i // 3000 end as store,"), metadata)
    assert data_of(html)["groups"] == ["store = (none)", "store = 0", "store = 1", "store = 2"]
    assert "in each group, from 4 of the 4 groups" in html


def test_an_absent_item_is_shown_by_its_label(report):
    rules = f"(select *, [9] as consequent_absent, ['tea'] as consequent_absent_labels from {many_rules(1)})"
    assert "0 → -1 + no tea" in report(rules, {})


def test_long_names_cost_rows_not_megabytes(report):
    html = report(many_rules(6000, antecedent="[repeat('x', 1500) || i]"), {})
    assert len(html.encode()) < 10_000_000
    assert "2,500 of the 6,000 rules" in html


@pytest.mark.parametrize(
    ("metadata", "rows", "expected"),
    [
        (mined("itemsets"), "true", {"frequent": 8, "closed": 2, "maximal": 3}),
        (mined("itemsets", only="closed"), "count > 3 and 'milk' in items or length = 3", {"closed": 2, "maximal": 2}),
        (mined("itemsets", only="closed", top=1), "count = 5", {"closed": 1}),
        (mined("itemsets", only="maximal"), "length = 3", {"maximal": 2}),
        (mined("itemsets", only="generators"), "length = 1", {"generator": 5}),
        (mined("itemsets", top=3), "count > 3", {"frequent": 3}),
        (mined("itemsets", having="count > 3"), "count > 3", {"frequent": 3}),
        (mined("itemsets", sample="1/2"), "true", {"frequent": 13}),
        ({}, "true", {"frequent": 13}),
    ],
)
def test_the_lattice_marks_only_what_the_result_proves(report, metadata, rows, expected):
    _, *dots = picture_of(report(f"(from itemsets where {rows})", metadata), "lattice")["traces"]
    assert {each["name"].lower(): len(each["x"]["values"]) for each in dots if each["x"]["values"]} == expected


@pytest.mark.parametrize(("max_len", "said"), [(3, True), (4, False)])
def test_the_lattice_says_if_the_length_limit_ended_the_search(report, max_len, said):
    assert ("ended the search" in report("itemsets", mined("itemsets", max_len=max_len))) == said


def test_the_cards_show_the_best_row_of_each_item_and_then_the_next_best(report):
    table = many_rules(6000, antecedent="[case when i = 0 then 1 else 2 end]")  # the last row is past the table's 5,000
    html = report(f"(select * replace ([-antecedent[1]] as consequent) from {table})", mined())
    assert cards_of(html) == ["2 → -2", "1 → -1", *["2 → -2"] * 4]
    assert "The best rule of each item, by highest lift." in html


@pytest.mark.parametrize("asked", [{"sort_by": "lift"}, {"one_per_itemset": True}])
def test_the_cards_keep_an_order_or_a_shortlist_that_was_asked_for(report, asked):
    html = report(many_rules(20, antecedent="[i // 10]"), mined(**asked))
    assert cards_of(html) == [f"1 → {-1 - i % 7}" for i in range(19, 13, -1)]
    assert "The rules with the highest lift." in html


@pytest.mark.parametrize(
    ("name", "low", "high", "words"),
    [
        ("age=50..", "50", None, "age from 50 up"),
        ("age=..29", None, "30", "age up to 29"),
        ("age=30..49", "30", "50", "age from 30 to 49"),
        ("age=[0, 2.5)", "0", "2.5", "age from 0 to under 2.5"),
        ("age=(-inf, 2.5)", None, "2.5", "age under 2.5"),
        ("age=7", "7", "8", "age=7"),
    ],
)
def test_ranges_read_as_words_and_records_are_no_baskets(report, name, low, high, words):
    ranges = [{"column": "age", "name": name, "low": low, "high": high, "closed": False}]
    html = report(many_rules(1, antecedent=f"['{name}']"), mined(attributes=["age"]) | {"ranges": ranges})
    assert f"Of the 10 records with {words}, 50% have -1, against 20% of all records." in html


@pytest.mark.parametrize(("baskets", "said"), [(5, False), (12, True)])
def test_groups_without_a_row_are_mentioned(report, baskets, said):
    html = report("(select 'a' as store, * from rules)", mined(by=["store"]) | {"baskets": baskets})
    assert ("Groups that gave no rule are not shown. They hold 7 baskets." in html) == said


def test_an_empty_report_gives_the_command_of_the_terminal(report):
    html = report("(from rules limit 0)", mined() | {"hint": ["These give rows:", "sqlmine rules a <b>"]})
    assert "These give rows: <code>sqlmine rules a &lt;b&gt;</code>" in html


def test_a_table_that_is_no_result_is_refused(report):
    with pytest.raises(InputError, match="lacks: confidence, lift"):
        report("(select * exclude (confidence, lift) from rules)", {})
