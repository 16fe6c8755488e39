"""--where, --query and --value are checked, and then run as typed. --having means the same on every engine."""

import pytest

import sqlmine
from sqlmine.sources import user_sql as expressions
from sqlmine.sources.lexing import tokens
from tests.helpers import LINES, D, counts, dicts, lines, records, store

SINGLES = {**LINES, "min_count": 1, "max_len": 1}
# Each is true, in its own engine's dialect.
TRUTHS = {
    "any": [
        "'100%' like '100%' and 7 % 4 = 3 and length('%s %(x)s {} {x} {{ ? :x') = 23",
        "length(';)--/*') = 6 /* ; ) ' /* nested */ \" */",
        "1 = 1 -- it's ;)\r and 2 = 2",
        "comment is null",
    ],
    "duckdb": [
        r"length('\') = 1 and length(e'\')') = 2",
        "$x$;')$$$x$ = ';'')$$'",
        "date_trunc('month', date '2024-01-31') = date '2024-01-01'",
        "[x + 1 for x in [1]] = [2] and {'a': 1}.a = 1",
    ],
    "postgres": [
        r"length('\') = 1 and length(e'\')') = 2",
        "$x$;')$$$x$ = ';'')$$'",
        "e'a'\n'\\';)' = 'a'';)'",
        r"U&'d!0061t' uescape '!' = 'dat'",
        "@ -5 = 5 and 'é' is nfc normalized",
        """to_char(date '2024-01-31', '"day" FMDD') = 'day 31'""",
        "log(100) = 2 and 7 / 2 = 3 and current_catalog = 'shop'",
    ],
    "spark": [
        """date_format(date '2024-01-31', "'day' d") = 'day 31'""",
        "current_catalog() = 'spark_catalog'",
        r"""length(r'\') = 1 and length('\')') = 2 and length("\")") = 2""",
        "true -- goes on \\\n and false\n",
        "length('${x}') = 4",
    ],
}


@pytest.mark.spark_too
def test_sql_runs_as_typed(db):
    table = store(db, [{**row, "comment": None} for row in lines("ab a")])
    truth = " and ".join(TRUTHS["any"] + TRUTHS[db.name])
    result = sqlmine.itemsets(
        db.database,
        query=f"-- first\nselect * from {table} where {truth}; -- last \\",
        where=f"{truth} and item = 'a' or false;; /* ; */",
        value=f"case when {truth} then 2 end -- each",
        **SINGLES,
    )
    assert [(row.items, row.count, row.value) for row in result] == [(["a"], 2, 4)]


def test_double_quotes_hold_a_name_if_spark_is_set_so(spark):
    table, session = store(spark, lines("ab a")), spark.database.newSession()
    session.conf.set("spark.sql.ansi.doubleQuotedIdentifiers", "true")
    result = sqlmine.itemsets(session, query=f'select * from "{table}"', where="\"item\" = 'a'", **SINGLES)
    assert counts(dicts(result)) == {"a": 2}


@pytest.mark.parametrize(
    ("dialect", "sql", "message"),
    [
        ("duckdb", "true) or (true", "parentheses"),
        ("duckdb", "(true", "parentheses"),
        ("duckdb", "-- nothing\n;", "empty"),
        ("duckdb", "a, b", "one expression"),
        ("duckdb", "true /* /* */", "never closed"),
        ("duckdb", "a = 'b", "never closed"),
        ("duckdb", "a = = b", "cannot parse"),
        ("postgres", "true\0 and false", "not text"),
        ("postgres", "true --\r; select 1", "semicolon"),
        ("postgres", "true {# ; select 1 #}", "semicolon"),
        ("postgres", r"a = '\'; select 1 --'", "semicolon"),
        ("postgres", "a = e''\n'\\''; select 1 --'", "semicolon"),
        ("postgres", "a$$ ; select 1 as b$$", "semicolon"),
        ("postgres", "a in (select a from t for update)", "changes nothing"),
        ("postgres", "@ a in (select a from t where b is nfc normalized for key share)", "changes nothing"),
        ("spark", r"a = r'\') or ('' = ''", "parentheses"),
        ("spark", "(true -- \\\n)", "parentheses"),
    ],
)
def test_what_would_not_stay_in_its_place_is_refused(dialect, sql, message):
    with pytest.raises(sqlmine.InputError, match=message):
        expressions.expression(sql, "--where", dialect)


def test_the_content_of_strings_and_names():
    found = tokens("""'it''s' "a""b" $x$ $ $x$ e'c' d""", "postgres")
    assert [each.content for each in found] == ["it's", 'a"b', " $ ", "c", "d"]


def test_an_input_is_kept_even_if_the_query_cannot_be_parsed(postgres):
    sqlmine.itemsets(postgres.database, store(postgres, lines(D)), **SINGLES, into=(name := postgres.name_for_table()))
    query = f"select count as basket, length as item from public.{name} where 'é' is nfc normalized"
    assert expressions.query(query, "postgres").tree is None
    with pytest.raises(sqlmine.InputError, match="is an input"):
        sqlmine.itemsets(postgres.database, query=query, **SINGLES, into=name, replace=True)


@pytest.fixture(scope="module")
def granted(postgres):
    """Lines and labels, each with a column that the role may not read."""
    table = store(postgres, [{**row, "Big one": True, "cost": 1} for row in lines("ab a")])
    labels = store(postgres, records("item name cost", ("a", "tea", 1)))
    for name, columns in {table: 'basket, item, "Big one"', labels: "item, name"}.items():
        postgres.admin.execute(f"alter table {name} owner to admin; grant select ({columns}) on {name} to miner")
    return table, labels


def test_a_grant_on_some_columns_is_enough(postgres, granted, tmp_path):
    table, labels = granted
    options = {"where": '"Big one"', "labels": labels, "label": "name", "sql": tmp_path / "run.sql"}
    result = sqlmine.itemsets(postgres.database, table, **SINGLES, **options)
    assert [(row.labels, row.count) for row in result][0] == (["tea"], 2)
    result = sqlmine.itemsets(postgres.database, table, attributes="*", basket="basket", min_count=2, max_len=1)
    assert counts(dicts(result)) == {"Big one=true": 2, "item=a": 2}
    assert "may not read: cost" in str(result.summary)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "The columns are: basket, item, Big one."),
        ({**LINES, "by": "Big on"}, "Did you mean 'Big one'"),
        ({**LINES, "by": "cost"}, "needs SELECT on the column 'cost'"),
        ({**LINES, "where": "cost > 0"}, "In --where.*permission denied"),
    ],
)
def test_errors_under_a_grant_on_some_columns(postgres, granted, options, message):
    with pytest.raises(sqlmine.InputError, match=message):
        sqlmine.itemsets(postgres.database, granted[0], **options)


# Each is true of the rule from a and b\ to c, whose count is 5 and whose lift is 2.
HAVING = [
    "round(count / 2) = 3 and cast(count / 2 as integer) = 2 and (count * 0.75)::int = 4 and (lift > 1)::int = 1",
    "log(count * 200) = 3 and log2(lift) = 1 and log10(count * 2) = 1 and log(5, count * 5) = 2",
    "ln(lift - 2) < -999 and ln(-lift) is null and sqrt(-lift) is null and sqrt(lift * 2) = 2",
    "count // 2 = 2.5 and lift ^ 3 = 8",
    "isinf(conviction) and isfinite(lift) and not isfinite(conviction)",
    "'a' in antecedent and 'c' not in antecedent and len(antecedent) = 2",
    r"antecedent[-1] = 'b\' and antecedent[-2] = 'a' and antecedent[-3] is null and antecedent[0] is null",
    r"antecedent[2] like 'b\' and consequent[1] not like '\c'",
    "antecedent[2] similar to 'b.' and not antecedent[2] similar to 'b'",
]


@pytest.mark.spark_too
def test_having_means_the_same_on_every_engine(db):
    table = store(db, lines([["a", "b\\", "c"]] * 5 + [["d"]] * 5))
    having = " and ".join(f"({each})" for each in HAVING)
    rules = sqlmine.rules(db.database, table, **LINES, min_count=5, consequent="c", having=f"{having}; -- all")
    assert [(rule.antecedent, rule.consequent) for rule in rules] == [(["a", "b\\"], ["c"])]
