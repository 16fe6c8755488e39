"""The command line: what it prints, where, and with which exit status."""

import csv
import io
import json
import re
import shlex

import duckdb
import pytest
from rich.console import Console

from sqlmine.results.preview import Preview
from tests.helpers import LECTURE
from tests.running import SHAPE, sqlmine_cli, sqlmine_process

FIVE = LECTURE / "five_baskets.csv"
THRESHOLDS = ["--min-count", "2", "--min-confidence", "0.5"]


@pytest.fixture
def shop(tmp_path):
    with duckdb.connect(path := tmp_path / "shop.duckdb") as connection:
        connection.execute(f"create table lines as from '{FIVE}'")
    return path


def test_results_go_to_standard_output_and_the_summary_to_standard_error(shop):
    done = sqlmine_process("rules", shop, "lines", *SHAPE, *THRESHOLDS, "--trace")
    assert done.returncode == 0
    assert len(done.stdout.splitlines()) == 2 + 19 + 1
    assert "5 baskets, 6 items, minimum count 2 (40%), minimum confidence 50%: 19 rules" in done.stderr
    assert "after pruning" in done.stderr
    quiet = sqlmine_cli("rules", shop, "lines", *SHAPE, *THRESHOLDS, "--quiet")
    assert (quiet.stdout, quiet.stderr) == (done.stdout, "")


def test_csv_and_json_lines_hold_every_row(shop):
    rows = list(
        csv.DictReader(io.StringIO(sqlmine_cli("itemsets", FIVE, *SHAPE, "--min-count", 2, "--format", "csv").stdout))
    )
    objects = sqlmine_cli("itemsets", shop, "lines", *SHAPE, "--min-count", 2, "--format", "jsonl").stdout.splitlines()
    assert len(rows) == 13
    assert [json.loads(row["items"]) for row in rows] == [json.loads(each)["items"] for each in objects]


def test_past_twenty_rules_only_the_best_of_each_itemset_is_shown():
    lines = sqlmine_cli("rules", LECTURE / "eight_items.csv", *SHAPE, "--min-count", 1).stdout.splitlines()
    itemsets = {frozenset(line.rsplit(maxsplit=4)[0].replace(",", "").split()) for line in lines[2:-1]}
    assert len(itemsets) == len(lines[2:-1]) == 20
    assert "of 6,050 rules" in lines[-1]


def test_a_narrow_terminal_drops_columns_and_cuts_no_number():
    columns = ["antecedent", "consequent", "count", "support", "confidence", "lift", "previous_confidence"]
    preview = Preview(columns, [(["a long name of a product"], ["another long name"], 123456, 0.5, 0.25, 1234.5, 0.75)])
    preview.print(Console(file=(out := io.StringIO()), width=70))
    assert out.getvalue().splitlines()[2].split()[-3:] == ["123456", "0.250", "1234.500"]
    assert "No room for support, previous_confidence." in out.getvalue()


def test_items_that_share_a_label_are_told_apart():
    columns = ["antecedent", "consequent", "antecedent_labels", "consequent_labels"]
    assert "milk (1), tea  milk (2)" in Preview(columns, [([1, 3], [2], ["milk", "tea"], ["milk"])]).text()


def test_markup_and_control_characters_stay_text(tmp_path):
    (path := tmp_path / "odd.csv").write_text("basket,item\n1,[bold]a[/bold]\n1,a\x1b[2Jb\n")
    printed = sqlmine_cli("rules", path, *SHAPE, "--min-count", 1).stdout
    assert "[bold]a[/bold]" in printed and "\\x1b[2Jb" in printed and "\x1b" not in printed


@pytest.mark.parametrize(
    "arguments",
    [["rules", *SHAPE, "--min-support", "100%"], ["rules", *SHAPE, "--min-lift", "9"], ["rules"], ["profile", *SHAPE]],
    ids=["support", "lift", "no shape", "profile"],
)
def test_the_printed_command_gives_rows(shop, arguments):
    command = shlex.split(sqlmine_cli(arguments[0], shop, "lines", *arguments[1:]).stderr.splitlines()[-1])
    assert command[:2] == ["sqlmine", "rules"]
    assert len(sqlmine_cli(*command[1:], "--format", "jsonl").stdout.splitlines()) > 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["line", *SHAPE], ["'line'", "Did you mean 'lines'"]),
        (["lines", *SHAPE, "--min-support", "5"], ["5%", "--min-count 5"]),
        (["lines", *SHAPE, "--min-count", "2", "--min-count", "3"], ["more than once"]),
        (["lines", *SHAPE, "--min-count", "1", "--max-rows", "5"], ["more than 5", "--max-len"]),
        (["lines", *SHAPE, "--no-such-option"], ["No such option"]),
    ],
)
def test_a_wrong_call_has_status_2_and_one_message(shop, arguments, words):
    done = sqlmine_cli("rules", shop, *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert [word for word in words if word not in done.stderr] == []


def test_a_file_that_another_program_holds_is_named_as_locked(shop):
    with duckdb.connect(shop):
        done = sqlmine_process("rules", shop, "lines", *SHAPE)
    assert done.returncode == 2 and "locked by another program" in done.stderr


def test_the_demo_leaves_a_stranger_s_file_alone(shop):
    before = shop.rename(demo := shop.with_name("demo.duckdb")).read_bytes()
    assert sqlmine_cli("demo", cwd=demo.parent).returncode == 2
    assert demo.read_bytes() == before


def test_a_plain_duckdb_run_imports_no_heavy_library(shop):
    done = sqlmine_process("rules", shop, "lines", *SHAPE, "--format", "csv", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    heavy = {"psycopg", "pyspark", "plotly", "pandas", "numpy", "pyarrow", "rich", "python_calamine"}
    heavy |= {"sqlglot", "sqlmine.results.report"}
    assert (done.returncode, "duckdb" in imported, imported & heavy) == (0, True, set())


def test_the_summary_and_the_report_give_the_default_confidence(shop, tmp_path):
    done = sqlmine_cli("rules", shop, "lines", *SHAPE, "--output", page := tmp_path / "rules.html")
    assert "minimum confidence 10%" in done.stderr
    assert re.search(r"Minimum confidence</\w+>\s*<\w+>10%", page.read_text())


def test_a_report_on_a_csv_file_claims_no_number_of_baskets(shop, tmp_path):
    sqlmine_cli("rules", shop, "lines", *SHAPE, *THRESHOLDS, "--output", saved := tmp_path / "rules.csv")
    assert sqlmine_cli("report", saved, "--output", tmp_path / "rules.html").stderr.startswith("19 rules in ")


def test_the_trace_prints_each_level_before_the_run_ends(shop):
    done = sqlmine_cli("itemsets", shop, "lines", *SHAPE, "--min-count", 2, "--max-rows", 12, "--trace")
    levels = [line.split()[:4] for line in done.stderr.splitlines()[2:4]]
    assert (done.returncode, levels) == (2, [["1", "6", "6", "5"], ["2", "10", "10", "6"]])


def test_ctrl_c_while_the_libraries_load_prints_no_traceback(tmp_path):
    (tmp_path / "click.py").write_text("import signal; signal.raise_signal(signal.SIGINT)")
    done = sqlmine_process("demo", cwd=tmp_path, env={"PYTHONPATH": str(tmp_path)})
    assert (done.returncode, done.stderr) == (130, "Interrupted.\n")


def test_the_screen_shows_an_infinite_date_as_such(shop):
    query = "select 1 as basket, unnest(['infinity'::date, '2024-01-31'::date]) as item"
    assert "2024-01-31, infinity" in sqlmine_cli("itemsets", shop, "--query", query, *SHAPE, "--min-count", 1).stdout
