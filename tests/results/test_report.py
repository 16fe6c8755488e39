"""The HTML report: what it holds, read from the file, and how it behaves, in headless Chromium."""

import json
import re
import shutil
import sys
from itertools import combinations

import duckdb
import pytest

from sqlmine.model.errors import InputError
from sqlmine.results.report import require_plotting, write_report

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
CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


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


def column(html, measure):
    data = data_of(html)
    return [values[data["measures"].index(measure)] for _, _, values in data["rows"]]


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
    marks = data_of(report(f"(from itemsets where {rows})", metadata))["lattice"]["marks"]
    assert {mark: marks.count(mark) for mark in marks} == expected


def test_a_table_that_is_no_result_is_refused(report):
    with pytest.raises(InputError, match="lacks: confidence, lift"):
        report("(select * exclude (confidence, lift) from rules)", {})


def test_missing_plotly_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "plotly", None)
    with pytest.raises(InputError, match="pip install plotly"):
        require_plotting()


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def visit(browser, report, tmp_path):
    """Opens a report offline. A script error, a console error or a request for anything else fails the test."""
    page = browser.new_page(offline=True, viewport={"width": 1280, "height": 2400})
    page.set_default_timeout(15_000)
    address, problems = (tmp_path / "report.html").as_uri(), []
    page.on("pageerror", problems.append)
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("request", lambda request: request.url != address and problems.append(request.url))

    def open_report(*arguments):
        report(*arguments)
        page.goto(address)
        page.wait_for_selector("body.ready")
        return page

    yield open_report
    page.close()
    assert problems == []


def point_at(page, selector):
    box = page.locator(selector).last.bounding_box()
    position = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(*position)
    page.wait_for_selector(".hoverlayer text")
    return position


def pick(page, selector):
    page.mouse.click(*point_at(page, selector))
    page.wait_for_selector("#selection")


def found(page):
    return page.inner_text("#status").rpartition(" of ")[2]


def first_row(page):
    return page.locator("tbody tr:first-child td").all_text_contents()


def test_the_table_searches_filters_sorts_and_pages(visit):
    page = visit("rules", mined())
    page.click("#next")
    assert page.inner_text("#status") == "16–19 of 19"
    page.fill("#search", "BREAD mil")
    assert first_row(page) == ["bread", "milk", "2", "40.0%", "100%", "1.00"]
    assert found(page) == "1"
    page.fill("#search", "caviar")
    page.wait_for_selector("#scatter .point, #network .point", state="detached")
    assert page.inner_text("#status") == "No rules in this report match."
    page.click("#clear")
    page.focus("#item")
    page.select_option("#item", label="eggs")
    assert found(page) == "8"
    page.select_option("#side", label="on the “then” side")
    assert found(page) == "3"
    page.click("#clear")
    page.get_by_label("min confidence").fill("80")
    page.get_by_label("max lift").fill("1")
    assert found(page) == "7"
    page.click("th >> text=Confidence")
    assert first_row(page)[4] == "100%"
    page.click("th >> text=Confidence")
    assert first_row(page)[:2] == ["milk", "yogurt"]


def test_a_selection_in_any_plot_filters_the_table(visit):
    page = visit("rules", mined())
    pick(page, "#levels .trace:last-child .point:last-child path")
    assert found(page) == "10"

    area = page.locator("#scatter .nsewdrag").bounding_box()
    page.mouse.move(area["x"] + area["width"] / 2, area["y"] + area["height"] - 20)
    page.mouse.down()
    page.mouse.move(area["x"] + area["width"] - 1, area["y"] + 1, steps=4)
    page.mouse.up()
    page.wait_for_selector("#selection >> text=2 selected")
    assert page.locator("tbody td:nth-child(3)").all_text_contents() == ["4", "4"]

    page.click("#selection")
    assert found(page) == "19"
    pick(page, "#network .trace:last-child .point")
    assert first_row(page)[:2] == ["bread", "milk"]


def test_names_that_look_like_html_stay_text(visit):
    table = '(select \'<i>north</i>\' as "<u>store", *, 1 as "<s>score" from rules)'
    metadata = mined(by=["<u>store"], where="a <b> c") | {"source": "<h2>sales"}
    page = visit(table, metadata, five_baskets(MARKUP))
    assert page.inner_text("h1") == "Association rules in <h2>sales"
    assert page.locator("body img, body a, body i, body u, body s, td b, dd b, h3 b").count() == 0
    names = {*MARKUP.values(), "bread"}
    page.focus("#item")
    assert set(page.locator("#item option").all_text_contents()) > names
    assert set(page.locator("#network .textpoint").all_text_contents()) == names
    page.get_by_label("min count").fill("4")
    page.wait_for_function("() => document.querySelectorAll('#scatter .point').length === 2")
    point_at(page, "#scatter .point")
    hover = page.text_content("#scatter .hovertext")
    assert all(text in hover for text in [MARKUP["milk"], MARKUP["yogurt"], "<u>store = <i>north</i>"])


def test_the_lattice_draws_one_group_and_filters_the_table(visit):
    table = "(select 'a' as store, * from itemsets union all select 'b', * from itemsets where count = 5)"
    page = visit(table, mined("itemsets", by=["store"]), five_baskets(MARKUP))
    assert page.locator("#lattice .legendtext").all_text_contents() == ["Frequent", "Closed", "Maximal"]
    assert "<b>milk</b> (5)" in page.locator("#lattice .textpoint").all_text_contents()
    pick(page, "#lattice .trace:last-child .point")
    assert (found(page), first_row(page)[3]) == ("1", "2")
    page.focus("#group")
    page.select_option("#group", "store = b")
    page.wait_for_function("() => document.querySelectorAll('#lattice .textpoint').length === 1")


def test_labels_absent_items_and_measures_without_a_finite_value(visit):
    table = """(
        select *, 10 as antecedent_count, 20 as consequent_count, 100 as total_baskets, 0.4 as previous_confidence
        from (values
            ([1, 2], [3], [], ['tea', 'tea'], ['jam'], 5, 0.05, 0.5, 2.5, 'infinity'::double, 1234.5),
            ([], [4], [3], [], [null], 2, 0.02, 0.2, 1.0, 1.5, 2.25),
            ([4], [3], [], [null], ['jam'], 0, 0, null, null, null, null)
        ) as rules (antecedent, consequent, antecedent_absent, antecedent_labels, consequent_labels,
            count, support, confidence, lift, conviction, value)
    )"""
    page = visit(table, {})
    assert [row.locator("td").all_text_contents() for row in page.locator("tbody tr").all()] == [
        ["tea (1)tea (2)", "jam", "5", "5.00%", "50.0%", "2.50", "∞", "1,234.50", "40.0%"],
        ["no jam", "4", "2", "2.00%", "20.0%", "1.00", "1.50", "2.25", "40.0%"],
        ["4", "jam", "0", "0.00%", "–", "–", "–", "–", "40.0%"],
    ]
    assert "When the rule was mined, 40% did." in page.inner_text("#findings")


def test_many_itemsets_get_a_scatter_plot_instead_of_the_lattice(visit):
    table = "(from range(101), itemsets select itemsets.* replace ([range] as items) where count = 5)"
    page = visit(table, mined("itemsets"))
    assert (page.locator("#lattice").count(), page.locator("#scatter .point").count()) == (0, 101)


def test_an_empty_result_still_says_what_was_mined(visit):
    page = visit("(from rules limit 0)", mined(min_confidence="1"))
    assert "No rules were found" in page.inner_text("#scope")
    assert "100%" in page.inner_text("#settings")
    assert page.locator("#levels .point").count() == 9
