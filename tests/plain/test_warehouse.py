"""The examples of docs/warehouse.md run, and `dbt build` passes in a real dbt-duckdb project."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import sqlmine
from tests.plain.test_scripts import ODD
from tests.running import ROOT, sqlmine_cli
from tests.test_docs import blocks, commands

PAGE = ROOT / "docs" / "warehouse.md"
DBT = os.environ.get("SQLMINE_DBT") or shutil.which("dbt", path=Path(sys.executable).parent)
PROJECT = {
    "dbt_project.yml": "name: shop\nprofile: shop\nflags:\n  send_anonymous_usage_stats: false\n",
    "profiles.yml": "shop:\n  target: dev\n  outputs:\n    dev: {type: duckdb, path: demo.duckdb}\n",
    "models/stg_order_lines.sql": "select * from main.order_lines",
    "models/sources.yml": "version: 2\nsources:\n  - {name: raw, schema: main, tables: [{name: odd}]}\n",
}


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """A folder with the demo shop, in which the page's commands have run."""
    monkeypatch.chdir(tmp_path)
    sqlmine.demo()
    for arguments in commands(PAGE):
        done = sqlmine_cli(*arguments)
        assert done.returncode == 0, done.stderr
    return tmp_path


def rules_in(connection, table):
    return connection.sql(f"select antecedent, consequent, count from {table} order by all").fetchall()


def expected(connection):
    options = {"basket": "order_id", "item": "product", "min_support": "0.5%", "max_len": 3, "flat": True}
    found = sqlmine.rules(connection, "order_lines", **options)
    assert len(found) > 100
    return sorted((row.antecedent, row.consequent, row.count) for row in found)


def test_the_nightly_job_and_the_views(shop):
    with duckdb.connect("demo.duckdb") as connection:
        for _ in range(2):
            connection.execute(Path("product_rules.sql").read_text())
        connection.execute(f"create view live as {Path('live_rules.sql').read_text()}")
        assert rules_in(connection, "product_rules") == rules_in(connection, "live") == expected(connection)
        [view] = blocks(PAGE, "sql")
        connection.execute(view)
        assert len(connection.sql("from bought_together").fetchall()) > 100


@pytest.mark.slow
@pytest.mark.skipif(not DBT, reason="dbt is missing: pip install dbt-duckdb, or set SQLMINE_DBT")
def test_dbt_builds_the_models(shop):
    [python_model] = blocks(PAGE, "py")
    for name, text in (PROJECT | {"models/tuned_rules.py": python_model}).items():
        Path(name).write_text(text)
    odd = [*ODD, "{% raw %}", "{# a", "one\r\ntwo"]
    with duckdb.connect("demo.duckdb") as connection:
        connection.execute('create table odd as select 1 as basket, unnest(?) as "{{ item }}"', [[*odd, "other"]])
    shape = {"basket": "basket", "item": "{{ item }}", "min_count": 1, "max_len": 1}
    sqlmine.compile("itemsets", "raw.odd", **shape, containing=odd, where="'{{' <> ''", into="odd_sets", dbt="models")

    done = subprocess.run([DBT, "build", "--profiles-dir", "."], capture_output=True, text=True)
    assert done.returncode == 0 and "WARN=0 ERROR=0" in done.stdout and "not_null_product_rules" in done.stdout, (
        done.stdout
    )
    with duckdb.connect("demo.duckdb") as connection:
        assert rules_in(connection, "product_rules") == rules_in(connection, "tuned_rules") == expected(connection)
        assert sorted(connection.sql("select items from odd_sets").fetchall()) == sorted((each,) for each in odd)
