"""Steps are values, and templates are translated or refused."""

import duckdb
import pytest
from jinja2 import UndefinedError

from sqlmine.db.connecting import connect
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Step
from sqlmine.db.templates import Spell, render
from sqlmine.db.translation import translate
from sqlmine.model.errors import InputError

SERVERS = ["postgres", "spark"]


@pytest.fixture
def runner():
    with connect(None) as engine:
        yield Runner(engine)


def test_a_step_prints_as_sql_with_its_inputs_without_being_run(runner):
    small = runner.filter("numbers", "n < 3")
    doubled = runner.select(small, {"n": "2 * n"})
    both = runner.union([small, doubled])
    assert (both.inputs, doubled.inputs, small.inputs) == ((small, doubled), (small,), ())
    assert runner.engine.script == []
    text = both.sql()
    assert text.count(f"{small} as (") == 1 and f"-- {doubled.purpose}\n{doubled} as (" in text
    with duckdb.connect() as elsewhere:
        elsewhere.execute("create table numbers as from range(9) as t (n)")
        assert sorted(elsewhere.execute(text).fetchall()) == [(0,), (0,), (1,), (2,), (2,), (4,)]


def test_a_kept_step_is_read_by_its_name(runner):
    kept = runner.keep(runner.filter("range(9)", "range < 3"))
    later = runner.filter(kept, "range > 0")
    assert (kept.rows, later.inputs, later.sql(), runner.count(later)) == (3, (kept,), later.select, 2)


@pytest.mark.parametrize("start", ["with", "WITH\n", "-- A remark.\nwith", "/* A remark. */ with"])
def test_a_step_with_its_own_with_clause_keeps_it(start):
    first = Step("first", "A purpose\nof two lines.", "select 1 as n")
    second = Step("second", "", f"{start} own as (select n + 1 as n from first) select * from own", (first,))
    assert duckdb.sql(second.sql()).fetchall() == [(2,)]


def test_a_template_sees_only_what_it_is_passed(runner):
    runner.step("db/rows", relation="numbers", where="n < 3")
    with pytest.raises(UndefinedError, match="relation"):
        runner.step("db/rows", where="n < 3")


@pytest.mark.parametrize("engine", SERVERS)
@pytest.mark.parametrize(
    ("sql", "named"),
    [("select no_such_function(1)", r"no_such_function\(\)"), ("select try(a)", "Unsupported TRY")],
)
def test_what_an_engine_cannot_spell_is_an_error(engine, sql, named):
    with pytest.raises(InputError, match=f"no spelling for this on {engine}: {named}"):
        translate(sql, engine, {})


@pytest.mark.parametrize("engine", ["duckdb", *SERVERS])
def test_an_unknown_spelling_is_an_error(engine):
    with pytest.raises(AttributeError, match="no_such_macro"):
        Spell(engine).no_such_macro("x")


def test_an_engine_s_own_spelling_takes_the_place_of_the_default():
    def spelled(engine):
        select = render("db/columns", relation="t", columns={"n": Spell(engine).hash_of_number("a + 1")})
        return translate(select, engine, {}).lower()

    assert "hash(a + 1)" in spelled("duckdb")
    assert "hashint8extended(a + 1, 0)" in spelled("postgres")
    with pytest.raises(InputError, match=r"on spark: hash\(\)"):  # it has the default, and no table of functions here
        spelled("spark")
