"""How the HTML report behaves, in headless Chromium and Firefox."""

import shutil
from itertools import combinations

import pytest

from sqlmine.results.report import write_report
from tests.results import test_answers, test_sequences
from tests.results.test_report import MARKUP, five_baskets, many_rules, mined

CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
LONG_NAMES = {
    "milk": "WOODLAND HAND-PAINTED TEACUP ROSE",
    "yogurt": "WOODLAND HAND-PAINTED TEACUP GREEN",
    "eggs": "Hot chocolate with marshmallows, in a family tin of 500 grams, dark",
    "cheese": "cola",
}
LABELS = {
    "network": ".node-label",
    "matrix": ".xtick text, .ytick text",
    "lattice": ".textpoint text",
    "bars": ".bartext",
    "flow": ".node-label",
}
SIDES = [("left", "right"), ("top", "bottom")]
BOXES = """(selector) => [...document.querySelectorAll(selector)]
    .filter((node) => node.textContent).map((node) => node.getBoundingClientRect().toJSON())"""


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report offline. A script error, a console error or a request for anything else fails the test."""
    path, pages, problems = tmp_path / "report.html", [], []

    def open_report(table, metadata, names=None, width=1280, con=None, **device):
        write_report(con or five_baskets(names), table, metadata, path)
        pages.append(page := browser.new_page(offline=True, viewport={"width": width, "height": 1200}, **device))
        page.set_default_timeout(15_000)
        page.on("pageerror", problems.append)
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("request", lambda request: request.url != path.as_uri() and problems.append(request.url))
        page.goto(path.as_uri())
        return drawn(page)

    yield open_report
    for page in pages:
        page.close()
    assert problems == []


def drawn(page):
    page.wait_for_selector("body.ready")
    return page


def assert_readable(boxes_of, name):
    """Each label of a picture is inside its frame, and clear of the others."""
    [frame], labels = boxes_of(f"#{name}"), boxes_of(f"#{name} :is({LABELS[name]})")
    assert labels
    for box in labels:
        assert all(frame[start] <= box[start] and box[end] <= frame[end] for start, end in SIDES), (name, box)
    for a, b in combinations(labels, 2):
        assert any(min(a[end], b[end]) - max(a[start], b[start]) < 1 for start, end in SIDES), (name, a, b)


def drag_a_box(page):
    page.locator("#scatter").scroll_into_view_if_needed()
    area = page.locator("#scatter .nsewdrag").bounding_box()
    page.mouse.move(area["x"] + area["width"] / 2, area["y"] + area["height"] - 20)
    page.mouse.down()
    page.mouse.move(area["x"] + area["width"] - 1, area["y"] + 1, steps=4)
    page.mouse.up()
    page.wait_for_selector("#selection >> text=2 selected")


def point_at(page, selector):
    page.locator(selector).last.scroll_into_view_if_needed()
    box = page.locator(selector).last.bounding_box()
    position = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(*position)
    page.wait_for_selector(".hoverlayer text")
    return position


def pick(page, selector):
    page.mouse.click(*point_at(page, selector))
    page.wait_for_selector("#selection")


def unspaced(text):
    """A label that wraps loses spaces."""
    return text.replace(" ", "")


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
    assert drawn(page).locator("#scatter svg, #network svg, #matrix svg").count() == 0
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
    page.emulate_media(media="print")
    assert page.inner_text("#applied") == "Filtered by: confidence at least 80% · lift at most 1"
    page.emulate_media(media="screen")
    page.click("th >> text=Confidence")
    assert first_row(page)[4] == "100%"
    page.click("th >> text=Confidence")
    assert first_row(page)[:2] == ["milk", "yogurt"]


def test_a_selection_in_any_plot_filters_the_table(visit):
    page = visit("rules", mined())
    pick(page, "#levels .trace:last-child .point:last-child path")
    assert found(page) == "10"
    drag_a_box(page)
    assert page.locator("tbody td:nth-child(3)").all_text_contents() == ["4", "4"]
    page.get_by_label("min count").fill("3")
    assert found(drawn(page)) == "2"
    page.click("#selection")
    drag_a_box(drawn(page))
    page.click("#clear")
    assert found(drawn(page)) == "19"

    pick(page, "#network .sankey-node:has-text('bread') .node-rect")
    assert first_row(page)[:2] == ["bread", "milk"]
    page.click("#selection")
    pick(drawn(page), "#matrix .point")
    assert (found(page), first_row(page)[5]) == ("1", "1.25")


def test_search_finds_the_starts_of_words_and_codes_and_back_leaves_no_stale_filter(visit):
    labelled = "list_transform({0}, lambda item: replace(item, 'cheese', 'Chocolate')) as {0}_labels"
    table = f"(select *, {labelled.format('antecedent')}, {labelled.format('consequent')} from rules)"
    page = visit(table, mined(), {"bread": "cola"})
    page.focus("#item")
    assert page.locator("#item option").all_text_contents()[1:] == ["Chocolate", "cola", "eggs", "milk", "yogurt"]
    for word, count in [("cola", "1"), ("cheese", "8"), ("choc", "8")]:
        page.fill("#search", word)
        assert found(page) == count
    page.goto("about:blank")
    page.go_back()
    assert (drawn(page).input_value("#search"), found(page)) == ("", "19")


def test_a_group_has_its_own_cards_and_no_levels(visit):
    page = visit("(from (values ('a'), ('b')) as stores (store), rules)", mined(by=["store"]))
    page.focus("#group")
    page.select_option("#group", "store = b")
    assert [card[:16] for card in page.locator(".cards .note:visible").all_text_contents()] == ["Where store = b."] * 6
    assert not drawn(page).is_visible("#levels")


@pytest.mark.parametrize("width", [1280, 390])
def test_long_labels_stay_whole_and_in_their_frame_after_a_redraw(visit, width):
    page = visit("rules", mined(), LONG_NAMES, width)
    for search in ["", "teacup green"]:
        page.fill("#search", search)
        for name in ("network", "matrix"):
            assert_readable(lambda selector: drawn(page).evaluate(BOXES, selector), name)
            assert all(word in page.text_content(f"#{name}") for word in ("ROSE", "GREEN", "dark"))
    point_at(page, "#scatter .point")
    for box in page.evaluate(BOXES, ".hovertext, tbody td"):
        assert box["left"] >= 0 and box["right"] <= width


def test_on_a_phone_a_swipe_scrolls_and_the_lattice_is_readable(visit):
    page = visit("itemsets", mined("itemsets"), LONG_NAMES, 390, has_touch=True, is_mobile=True)
    assert_readable(lambda selector: page.evaluate(BOXES, selector), "lattice")
    page.set_viewport_size({"width": 390, "height": 800})
    page.locator("#scatter").scroll_into_view_if_needed()
    before, touch = page.evaluate("scrollY"), page.context.new_cdp_session(page)
    top = page.locator("#scatter").bounding_box()["y"]
    for phase, y in [("touchStart", 300), ("touchMove", 250), ("touchMove", 150), ("touchMove", 100)]:
        touch.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": [{"x": 200, "y": top + y}]})
        page.evaluate("new Promise(requestAnimationFrame)")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("(before) => scrollY > before", arg=before)
    assert (found(page), page.evaluate("document.documentElement.scrollWidth")) == ("13", 390)


def test_names_that_look_like_html_stay_text(visit):
    table = '(select \'<i>north</i>\' as "<u>store", *, 1 as "<s>score" from rules)'
    metadata = mined(by=["<u>store"], where="a <b> c") | {"source": "<h2>sales"}
    page = visit(table, metadata, MARKUP)
    assert page.inner_text("h1") == "Association rules in <h2>sales"
    assert page.locator("body img, body a, body i, body u, body s, td b, dd b, h3 b").count() == 0
    names = {*MARKUP.values(), "bread"}
    page.focus("#item")
    assert set(page.locator("#item option").all_text_contents()) > names
    assert {unspaced(label) for label in page.locator(f"#network {LABELS['network']}").all_text_contents()} == {
        "",
        *map(unspaced, names),
    }
    assert unspaced(MARKUP["yogurt"]) in unspaced(page.text_content("#matrix"))
    page.get_by_label("min count").fill("4")
    page.wait_for_function("() => document.querySelectorAll('#scatter .point').length === 2")
    point_at(page, "#scatter .point")
    hover = unspaced(page.text_content("#scatter .hovertext"))
    assert all(unspaced(text) in hover for text in [MARKUP["milk"], MARKUP["yogurt"], "<u>store = <i>north</i>"])


def test_the_lattice_draws_one_group_and_filters_the_table(visit):
    table = "(select 'a' as store, * from itemsets union all select 'b', * from itemsets where count = 5)"
    page = visit(table, mined("itemsets", by=["store"]), MARKUP)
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
    assert "When the rule was mined, 40% did." in page.inner_text(".cards")


def test_many_itemsets_get_a_scatter_plot_and_no_lattice(visit):
    table = "(from range(101), itemsets select itemsets.* replace ([range] as items) where count = 5)"
    page = visit(table, mined("itemsets"))
    assert (page.locator("#lattice").count(), page.locator("#scatter .point").count()) == (0, 101)


def test_an_empty_result_still_says_what_was_mined(visit):
    page = visit("(from rules limit 0)", mined(min_confidence="1"))
    assert "No rules were found" in page.inner_text("#scope")
    assert "100%" in page.inner_text("#settings")
    assert page.locator("#levels .point").count() == 9


def test_a_filtered_matrix_has_no_empty_column(visit):
    page = visit(f"(select * replace ([-antecedent[1]] as consequent) from {many_rules(60)})", {})
    page.get_by_label("max lift").fill("1.3")
    assert drawn(page).locator("#matrix .xtick").all_text_contents() == [str(-i) for i in range(30, 12, -1)]


def test_on_a_phone_a_comparison_keeps_its_order_and_its_bars_follow_the_filters(visit):
    result = test_answers.answer("compare", into="compared", replace=True)
    page = visit("compared", result.metadata, width=390, con=test_answers.shop())
    assert page.locator("tbody td[data-title=Z]").all_text_contents()[:6] == [f"{row.z:.2f}" for row in result[:6]]
    assert_readable(lambda selector: page.evaluate(BOXES, selector), "bars")
    page.fill("#search", "soup bread")
    assert drawn(page).locator("#bars .bartext").all_text_contents() == ["▲ bread + soup", "35.0%", "5.00%"]
    pick(page, "#bars .trace:last-child .point path")
    assert (found(page), page.evaluate("document.documentElement.scrollWidth")) == ("1", 390)


def test_on_a_phone_sequences_keep_their_steps_and_the_flow_follows_the_filters(visit):
    query = f"select *, replace(page, 'cart', '{LONG_NAMES['eggs']}') as name from clicks"
    result = test_sequences.answer(query=query, label="name", into="paths", replace=True)
    page = visit("paths", result.metadata, width=390, con=test_sequences.log())
    assert_readable(lambda selector: page.evaluate(BOXES, selector), "flow")
    assert "home→ shop→ home" in page.locator("tbody td:first-child").all_text_contents()
    page.focus("#item")
    page.select_option("#item", label="help")
    page.select_option("#side", label="in the last step")
    labels = sorted(filter(None, drawn(page).locator("#flow .node-label").all_text_contents()))
    assert labels == ["help +shop2", "help2", "home10"]
    pick(page, "#flow .sankey-link >> nth=1")
    assert (found(page), first_row(page)[0]) == ("1", "home→ help+ shop")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.fixture
def firefox(browser):
    """It asks for `browser` so that --quick and the workers count it among the tests in a browser."""
    webdriver = pytest.importorskip("selenium.webdriver", reason="selenium is not installed")
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("firefox and geckodriver are not both on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as session:
        session.implicitly_wait(15)
        yield session


def test_firefox_selects_clears_and_keeps_labels_in_their_frame(firefox, tmp_path):
    from selenium.webdriver import ActionChains

    def find(selector):
        return firefox.find_element("css selector", selector)

    write_report(five_baskets(LONG_NAMES), "rules", mined(), tmp_path / "report.html")
    firefox.set_window_size(1280, 1600)
    firefox.get((tmp_path / "report.html").as_uri())
    area = find("body.ready #scatter .nsewdrag")
    right, down = area.size["width"] // 2 - 2, area.size["height"] // 2 - 2
    drag = ActionChains(firefox, duration=50).move_to_element_with_offset(area, 0, down - 20).click_and_hold()
    drag.move_to_element(area).move_to_element_with_offset(area, right, -down).release().perform()
    assert find("#selection:not([hidden])").text.startswith("2 selected")
    find("#clear").click()
    assert find("body.ready #status").text == "1–15 of 19"
    find("#search").send_keys("green")
    firefox.set_window_size(390, 1600)  # Firefox keeps its window somewhat wider
    find("body.ready")
    for name in ("network", "matrix"):
        assert_readable(lambda selector: firefox.execute_script(f"return ({BOXES})(arguments[0])", selector), name)
