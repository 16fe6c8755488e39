"""The dialects that are translated, not run: the printed SQL keeps to their rules."""

import re

import pytest
import sqlglot
from sqlglot import exp

import sqlmine
from sqlmine.model.errors import InputError


def compiled(dialect, **options):
    """On one line, without comments."""
    sql = sqlmine.compile("rules", "lines", basket="b", item="i", min_count=2, dialect=dialect, **options)
    return re.sub(r"(?<=\() | (?=\))", "", " ".join(re.sub(r"(?m)^ *--.*", "", sql).split()))


def storing(dialect):
    sql = sqlmine.compile("rules", "t", basket="b", item="i", min_count=2, dialect=dialect, into="r", replace=True)
    block = sql.partition("-- Store the result.")[2].partition("-- Drop")[0]
    return [" ".join(each.split()) for each in block.split(";")[:-1]]


def test_redshift_gets_lag_without_a_default():
    assert "COALESCE(LAG(known.id, 1) OVER (PARTITION BY numbered.basket ORDER BY known.id), 0)" in compiled("redshift")


def test_redshift_gets_collate_as_a_function():
    sql = compiled("redshift", label="name", taxonomy="tree", levels=["i", "aisle"])
    assert """COLLATE(CAST(source."i" AS VARCHAR(MAX)), 'case_sensitive')""" in sql
    assert "COLLATE '" not in sql


def test_redshift_replaces_the_result_in_one_transaction():
    create = 'CREATE TABLE "r" AS SELECT * FROM sqlmine_result'
    assert storing("redshift") == ["BEGIN", 'DROP TABLE IF EXISTS "r"', create, "COMMIT"]


def test_trino_stores_no_text_of_length_zero():
    assert "CAST('' AS VARCHAR) AS item_text" in compiled("trino")


@pytest.mark.parametrize("dialect", ["athena", "presto"])
def test_relatives_of_trino_drop_the_result_to_replace_it(dialect):
    assert [each.split()[:2] for each in storing(dialect)] == [["DROP", "TABLE"], ["CREATE", "TABLE"]]


def test_sql_server_sums_weights_as_bigints():
    statements = sqlglot.parse(compiled("tsql", weight="w", label="name"), "tsql")
    summed = [each.this for statement in statements for each in statement.find_all(exp.Sum)]
    assert {each.to.sql() if isinstance(each, exp.Cast) else None for each in summed} == {"BIGINT"}


@pytest.mark.parametrize(
    ("item", "spelled"),
    [("a\\\nb", "(N'a\\' + N'\nb')"), ("it's $(x)", "(N'it''s $' + N'(x)')"), ("é", "N'é'")],
)
def test_sql_server_keeps_an_item_whole(item, spelled):
    assert spelled in sqlmine.compile("rules", "t", basket="b", item="i", min_count=2, exclude=[item], dialect="tsql")


def test_mysql_refills_the_result_with_no_create_inside_the_transaction():
    statements = storing("mysql")
    assert [each.split()[0] for each in statements] == ["CREATE", "BEGIN", "DELETE", "INSERT", "COMMIT"]
    assert statements[2] == "DELETE FROM `r`"


def test_mysql_refuses_a_wrong_weight_with_more_than_a_warning():
    assert "each line of a basket' UNION ALL SELECT '')" in compiled("mysql", weight="w", one_query=True)


@pytest.mark.parametrize("dialect", ["dremio", "druid", "solr"])
def test_a_dialect_with_no_search_of_its_own_gets_the_standard_one(dialect):
    sql = compiled(dialect, taxonomy="tree", levels=["i", "aisle"], containing=["aisle=*"])
    assert " POSITION('aisle=' IN tally.name) = 1" in sql


@pytest.mark.parametrize("dialect", ["dax", "prql", "tableau"])
def test_a_language_that_is_not_sql_is_refused(dialect):
    with pytest.raises(InputError, match="There is no --dialect"):
        compiled(dialect)
