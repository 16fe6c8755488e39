"""What `compile` prints, writes and refuses."""

import shlex

import pytest
import sqlglot
from sqlglot import exp

import sqlmine
from sqlmine.commands.options import OPTIONS, options_of
from sqlmine.model.words import flag
from tests.helpers import LINES
from tests.running import SHAPE, sqlmine_cli

PLAIN = LINES | {"min_count": 2}
EVERYTHING = PLAIN | {
    "by": "store",
    "weight": "times",
    "where": "price > 0",
    "label": "name",
    "min_support": "1%",
    "min_lift": 1.5,
    "taxonomy": "products",
    "levels": "item,category",
    "exclude": "it's é",
    "measures": "all",
    "top": 5,
}
TRANSLATED = ["snowflake", "bigquery", "redshift", "databricks", "trino", "tsql", "mysql", "oracle"]


def test_the_header_has_a_command_that_writes_the_same_text():
    text = sqlmine.compile("rules", "lines", **EVERYTHING, max_len=4)
    assert sqlmine_cli(*shlex.split(text.splitlines()[1])[2:]).stdout == text
    assert "support 0.01, count 2, confidence 0.1, lift 1.5" in text and "Maximum length: 4" in text


@pytest.mark.parametrize("dialect", TRANSLATED)
@pytest.mark.parametrize("form", [{"replace": True}, {"one_query": True}], ids=["script", "one query"])
def test_a_translated_dialect_parses_and_has_no_list(dialect, form):
    trees = sqlglot.parse(sqlmine.compile("rules", "lines", **EVERYTHING, **form, dialect=dialect), read=dialect)
    assert any(tree.find(exp.Join) for tree in trees)
    assert not any(tree.find(exp.Array, exp.ArrayAgg, exp.Unnest, exp.Explode) for tree in trees)


def test_snowflake_gets_names_in_lower_case_as_it_would_fold_them():
    text = sqlmine.compile("rules", "shop.lines", basket="order", item="Sku", min_count=1, dialect="snowflake")
    assert all(name in text for name in ['"SHOP"."LINES"', '"ORDER"', '"Sku"', '"LIFT"'])


@pytest.mark.parametrize("option", [name for name in OPTIONS if name not in options_of("compile")])
def test_any_other_option_is_refused_by_name(option):
    value = [] if not OPTIONS[option].metavar else ["1"]
    done = sqlmine_cli("compile", "rules", "lines", *SHAPE, "--min-count", 2, flag(option), *value)
    assert (done.returncode, done.stdout) == (2, "") and done.stderr.startswith(f"Error: {flag(option)} ")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_count": None}, "needs a threshold"),
        ({"dialect": "postgress"}, "Did you mean 'postgres'"),
        ({"into": "main.LINES"}, "is an input"),
        ({"where": "item in (select item from kept)", "into": "kept"}, "is an input"),
        ({"where": "true); drop table lines; --", "dialect": "snowflake"}, "must be one expression"),
        ({"measures": "p_value"}, "no closed formula"),
        ({"having": "list_contains(antecedent, 'a')"}, "no lists"),
        ({"max_len": 9}, "--max-consequent 1"),
        ({"min_lift": 4 / 3, "dialect": "sqlite"}, "a fraction such as 4/3"),
        ({"by": "lift"}, "its own column 'lift'"),
        ({"one_query": True, "into": "rules"}, "stores nothing"),
        ({"item": None, "attributes": "age", "bins": "age=quantile:4"}, "depend on the data"),
        ({"item": None, "attributes": "age", "merge": "adjacent"}, "depends on the data"),
        ({"taxonomy": "products.csv", "levels": "item,category"}, "opens no database"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_cannot_be_compiled_is_an_error_that_names_the_cause(options, message):
    with pytest.raises(sqlmine.InputError, match=message):
        sqlmine.compile("rules", "lines", **PLAIN | options)


def test_a_file_is_written_once_unless_it_may_be_replaced(tmp_path):
    path = tmp_path / "rules.sql"
    text = sqlmine.compile("rules", "lines", **PLAIN, output=path)
    with pytest.raises(sqlmine.InputError, match="Add --replace"):
        sqlmine.compile("itemsets", "lines", **PLAIN, output=path)
    assert path.read_text() == text


def test_new_dbt_models_take_the_place_of_earlier_ones_but_not_of_the_users(tmp_path):
    options = PLAIN | {"dbt": tmp_path, "replace": True}
    sqlmine.compile("rules", "lines", **options, into="found", max_len=4)
    (mine := tmp_path / "found__notes.sql").write_text("select 1")
    sqlmine.compile("rules", "lines", **options, into="found", max_len=2)
    assert sorted(path.stem for path in tmp_path.glob("*frequent*")) == ["found__frequent_1", "found__frequent_2"]
    with pytest.raises(sqlmine.InputError, match="sqlmine did not write it"):
        sqlmine.compile("rules", "lines", **options, into="found__notes")
    assert mine.read_text() == "select 1"
