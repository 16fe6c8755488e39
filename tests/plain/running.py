"""Compiles SQL, runs it, and gives the rows that it made."""

from itertools import pairwise

import sqlglot

import sqlmine
from sqlmine.model.kinds import JOINER
from tests import oracle
from tests.helpers import assert_same_rows, store

LISTS = {"antecedent": "antecedent", "consequent": "consequent", "items": "item"}
MEASURES_THAT_ARE_NO_FORMULA = ("p_value", "p_adjusted", "improvement")


def statements(script, dialect):
    ends = [each.end + 1 for each in sqlglot.tokenize(script, dialect) if each.token_type.name == "SEMICOLON"]
    return [script[start : end - 1] for start, end in pairwise([0, *ends])]


def run_script(db, script):
    try:
        for statement in statements(script, db.name):
            db.rows(statement)
    except Exception:
        if "BEGIN;" in script and (db.name != "sqlite" or db.connection.in_transaction):
            db.rows("rollback")
        raise


def selected(db, select):
    """The rows as dicts."""
    if db.name == "spark":
        return [row.asDict() for row in db.database.sql(select).collect()]
    if db.name == "clickhouse":
        return db.connection.query(select, "ArrowTable").to_pylist()
    cursor = (db.database if db.name == "duckdb" else db.connection).execute(select)
    return [dict(zip((each[0] for each in cursor.description), row, strict=True)) for row in cursor.fetchall()]


def compiled(db, command, table, *, one_query=False, **options):
    if one_query:
        return selected(db, sqlmine.compile(command, table, dialect=db.name, one_query=True, **options))
    into = db.name_for_table()
    run_script(db, sqlmine.compile(command, table, dialect=db.name, into=into, **options))
    return selected(db, f"select * from {into}")


def with_lists(row):
    """A flat row as the oracle has it. Its texts must agree with its items."""
    row = dict(row)
    for name in LISTS.keys() & row.keys():
        members = [row[each] for each in row if each.rpartition("_")[0] == LISTS[name] and each[-1].isdigit()]
        items = members[: len(members) - members.count(None)]
        assert row[name] == JOINER.join(map(str, items))
        row[name] = items
    return row


def assert_compiles_as_expected(db, command, rows, columns=None, *, one_query=False, **options):
    has_length = "max_len" in options or options.keys() >= {"max_antecedent", "max_consequent"}
    expected = oracle.mine(command, rows, **options, **{} if has_length else {"max_len": 3}).rows
    for row in expected:
        row |= {name: JOINER.join(row[name]) for name in row if name.endswith("labels")}
        for name in MEASURES_THAT_ARE_NO_FORMULA:
            row.pop(name, None)
    if "taxonomy" in options:
        options["taxonomy"] = store(db, options["taxonomy"])
    found = compiled(db, command, store(db, rows, columns), one_query=one_query, **options)
    assert_same_rows(list(map(with_lists, found)), expected, ordered=one_query)
    return found
