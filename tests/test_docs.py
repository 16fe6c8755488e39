"""The docs' examples run, and the docs have no stale option, output or link."""

import re
import runpy
import shlex
import shutil

import pytest

import sqlmine
from tests.running import ROOT, sqlmine_cli

PAGES = [ROOT / "README.md", ROOT / "sql" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def commands(page):
    for block in blocks(page, "sh"):
        for command in re.split(r"^(?=\S)", block.replace("\\\n", ""), flags=re.MULTILINE):
            if command.startswith("sqlmine "):
                yield shlex.split(command, comments=True)[1:]


def shop_commands(page):
    return [arguments for arguments in commands(page) if "demo.duckdb" in arguments]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    done = sqlmine_cli("demo", cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder / "demo.duckdb", done


@pytest.mark.parametrize("page", [page for page in PAGES if "demo.duckdb" in page.read_text()], ids=name_of)
def test_the_examples_run_and_give_rows(page, demo, tmp_path, monkeypatch):
    shutil.copy(demo[0], tmp_path)
    monkeypatch.chdir(tmp_path)
    for arguments in shop_commands(page):
        done = sqlmine_cli(*arguments)
        assert done.returncode == 0 and not re.search(r": 0 \w+ in ", done.stderr), (arguments, done.stderr)
    for block in blocks(page, "python"):
        if "demo.duckdb" in block:
            exec(block, names := {})
            assert all(len(each) for each in names.values() if isinstance(each, sqlmine.Result))


def test_the_readme_shows_what_the_demo_prints(demo):
    [shown] = blocks(ROOT / "README.md", "text")
    assert demo[1].stdout.startswith(shown)


def test_the_demo_prints_a_command_that_gives_the_same(demo):
    path, done = demo
    assert sqlmine_cli(*shlex.split(done.stderr.splitlines()[-1])[1:], cwd=path.parent).stdout == done.stdout


def test_the_click_log_recipe_cuts_visits_at_long_gaps(duck):
    [recipe] = [each for each in shop_commands(ROOT / "docs" / "sequences.md") if "visitor_id,visit" in each]
    clicks = [(1, "09:00", "a"), (1, "09:30", "b"), (1, "10:01", "c"), (2, "09:05", "a"), (2, "09:06", "b")]
    table = duck.table(
        {"visitor_id": "integer", "clicked_at": "timestamp", "page": "varchar"},
        [(visitor, f"2026-03-01 {time}:00", page) for visitor, time, page in clicks],
    )
    query = recipe[-1].replace("from clicks", f"from {table}")
    result = sqlmine.itemsets(duck.database, query=query, basket="visitor_id,visit", item="page", min_count=1)
    assert {tuple(row.items): row.count for row in result} == {("a",): 2, ("b",): 2, ("a", "b"): 2, ("c",): 1}
    assert result.summary.baskets == 3


def test_the_generated_pages_are_current(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs")
    pages = runpy.run_path(str(ROOT / "docs" / "make_pages.py"))["pages"]()
    stale = [name for name, text in pages.items() if (ROOT / "docs" / name).read_text(encoding="utf-8") != text]
    assert stale == [], "run: python docs/make_pages.py"


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\]\(docs/([^)#]+)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert {page.name for page in (ROOT / "docs").glob("*.md")} <= set(linked)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_source_files_that_a_page_names_exist(page):
    paths = re.findall(r"`((?:sqlmine|sql|tests|docs|fixtures)/[a-z0-9_./]*)`", page.read_text(encoding="utf-8"))
    assert [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
