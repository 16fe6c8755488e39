"""What `sqlmine compile` must know of each dialect: its statements, and what sqlglot does not translate rightly."""

import re
from dataclasses import dataclass, field, replace

from sqlglot import exp
from sqlglot.dialects.dialect import Dialects

from sqlmine.db.postgres.functions import FUNCTIONS as POSTGRES_FUNCTIONS
from sqlmine.db.spark.functions import FUNCTIONS as SPARK_FUNCTIONS
from sqlmine.db.translation import Spelling, Spellings, casts_to_double, unspellable
from sqlmine.model.errors import InputError, nearest

_CREATE = "CREATE TABLE {table} AS\n{select}"
_TEMPORARY = "CREATE TEMPORARY TABLE {table} AS\n{select}"
_DROP = "DROP TABLE IF EXISTS {table}"
_OR_REPLACE = ("CREATE OR REPLACE TABLE {table} AS\n{select}",)
_STEP_OR_REPLACE = ("CREATE OR REPLACE TEMPORARY TABLE {table} AS\n{select}",)
_CREATE_EMPTY = "CREATE TABLE IF NOT EXISTS {table} AS\n{select} LIMIT 0"
_INSERT = "INSERT INTO {table} ({columns})\n{select}"
# The table stays, and so do its views and grants. Nothing is deleted unless the new rows exist, and fit.
_REFILL = (
    "BEGIN",
    _CREATE_EMPTY,
    "DELETE FROM {table}\nWHERE EXISTS (SELECT * FROM {table} UNION ALL {select})",
    _INSERT,
    "COMMIT",
)
_UNROUNDED = (
    "SELECT CAST(CASE\n  WHEN EXISTS ({select} EXCEPT SELECT {columns} FROM {table})\n"
    "  THEN 'The types of the earlier result changed the rows. Drop that table once.'\n  ELSE '0'\nEND AS INT)"
)
_ONCE = "MATERIALIZED (\n{select}\n)"
_LARGEST_DOUBLE = "1.7976931348623157e308"


@dataclass(frozen=True)
class Dialect:
    """In a statement, {select} is the query whose rows go into {table}, and {columns} lists their names."""

    name: str
    #: Its macros are in sql/db/spellings.<family>.sql.
    family: str = "standard"
    functions: Spellings = field(default_factory=dict)
    #: Whether a step's table lasts, and so needs a name and a schema that go with the result's.
    steps_last: bool = True
    step_prefix: str = ""
    create_step: tuple[str, ...] = (_DROP, _CREATE)
    drop_step: str = _DROP
    create: str = _CREATE
    replace: tuple[str, ...] = (_DROP, _CREATE)
    #: Gathers a table's statistics, where no plan is good without them.
    analyze: str = ""
    #: The body of a WITH query that it should compute once.
    once: str = "(\n{select}\n)"
    #: What to know before running --one-query.
    caution: str = ""
    #: It cuts a longer name short.
    longest_name: int = 255
    #: Whether it has SELECT INTO in place of CREATE TABLE AS. Such a query, like a view's, may have no ORDER BY.
    selects_into: bool = False
    #: The most digits above or below the line of a threshold on lift.
    lift_digits: int = 18


def _functions(wide: str = "decimal(38, 0)", infinity: str | None = None, dialect: str | None = None) -> Spellings:
    """`wide` is its type of whole numbers with 38 digits."""
    wide_type = exp.DataType.build(wide, dialect=dialect)
    return {
        exp.DataType: lambda node: wide_type.copy() if node.is_type("int128") else None,
        exp.Cast: lambda node: exp.var(infinity) if infinity and node.this.name == "Infinity" else None,
        exp.Literal: POSTGRES_FUNCTIONS[exp.Literal],  # or 1e0 may be a decimal
        **dict.fromkeys([exp.Greatest, exp.Least], lambda node: node.set("ignore_nulls", False)),  # no count is NULL
    }


def _with(functions: Spellings, node_type: type[exp.Expr], spelling: Spelling) -> Spellings:
    """`spelling` gives a node, or None to leave it to the earlier one."""
    earlier = functions.get(node_type)
    assert callable(spelling)
    return {**functions, node_type: lambda node: spelling(node) or (earlier(node) if callable(earlier) else None)}


def _without_variables(node: exp.Literal | exp.Identifier) -> exp.Expr | None:
    """Spark replaces ${name} before it parses a statement, also between quotes."""
    if "${" not in node.name:
        return None
    if isinstance(node, exp.Identifier):
        raise unspellable(f"the name {node.name!r}. Rename the column in --query.", "spark")
    return exp.var(node.sql("spark").replace("${", r"$\u007B"))


def _named_columns(node: exp.Select) -> None:
    """After a join, ClickHouse may keep the table's name in a column's."""
    for column in [each for each in node.expressions if isinstance(each, exp.Column) and each.table]:
        if not column.is_star:
            column.replace(exp.alias_(column.copy(), column.this.copy()))


def _untyped_moment(node: exp.Cast) -> exp.Expr | None:
    """BigQuery compares no DATE with a TIMESTAMP, but reads a text as either."""
    return node.this if node.this.is_string and node.is_type(*exp.DataType.TEMPORAL_TYPES) else None


def _tsql_text(node: exp.Literal) -> exp.Expr | None:
    """A text is cut where SQL Server would drop a backslash and a line break, or sqlcmd would read $(name)."""
    if not node.is_string:
        return None
    pieces = re.split(r"(?<=\\)(?=[\r\n])|(?<=\$)(?=\()", node.name)
    if len(pieces) == 1:
        return None if node.name.isascii() else exp.National(this=node.name)
    return exp.var("(" + " + ".join(exp.National(this=piece).sql("tsql") for piece in pieces) + ")")


def _wide_sum(node: exp.Sum) -> None:
    """SQL Server's sum of an int is an int."""
    if isinstance(node.this, exp.Column) and node.this.name == "weight":
        node.set("this", exp.cast(node.this, "bigint"))


def _lag_without_default(node: exp.Window) -> exp.Expr | None:
    """Redshift's LAG takes no default. No id is NULL, so COALESCE does the same."""
    default = node.this.args.get("default") if isinstance(node.this, exp.Lag) else None
    return exp.Coalesce(expressions=[default.pop()], this=node.copy()) if default else None


def _collate_as_function(node: exp.Select) -> None:
    """Redshift has COLLATE(text, name), which sqlglot turns into an operator."""
    for each in reversed(list(node.find_all(exp.Collate))):
        each.replace(exp.Anonymous(this="COLLATE", expressions=[each.this, each.expression]))


def _standard_position(node: exp.StrPosition) -> exp.Expr:
    return exp.Anonymous(this="POSITION", expressions=[exp.In(this=node.args["substr"], field=node.this)])


def _with_fractions(node: exp.Mod) -> exp.Expr | None:
    """SQLite's % cuts both numbers to integers."""
    return exp.Anonymous(this="MOD", expressions=[node.this, node.expression]) if casts_to_double(node) else None


_SESSION = Dialect("", steps_last=False, create_step=_STEP_OR_REPLACE, replace=_OR_REPLACE)
_SPARK_FUNCTIONS = _with({**SPARK_FUNCTIONS, exp.Identifier: _without_variables}, exp.Literal, _without_variables)
_KNOWN = {
    "duckdb": replace(_SESSION, drop_step="DROP TABLE temp.{table}", once=_ONCE),
    "postgres": replace(
        _SESSION,
        functions={
            each: POSTGRES_FUNCTIONS[each] for each in (exp.DataType, exp.Literal, exp.IntDiv, exp.IsNan, exp.Mod)
        },
        create_step=("DROP TABLE IF EXISTS pg_temp.{table}", _TEMPORARY),
        drop_step="DROP TABLE pg_temp.{table}",
        replace=(*_REFILL[:-1], _UNROUNDED, "COMMIT"),
        analyze="ANALYZE {table}",
        once=_ONCE,
        caution="First run SET enable_nestloop = off. A WITH query has no statistics, so its joins are misjudged.",
        longest_name=63,
    ),
    "sqlite": replace(
        _SESSION,
        functions={**_functions(infinity="9e999"), exp.Mod: _with_fractions},
        create_step=("DROP TABLE IF EXISTS temp.{table}", _TEMPORARY),
        drop_step="DROP TABLE temp.{table}",
        replace=_REFILL,
        analyze="ANALYZE {table}",
        once=_ONCE,
        lift_digits=9,
    ),
    "clickhouse": replace(
        _SESSION,
        functions={**_functions("Nullable(Int128)", "inf", "clickhouse"), exp.Select: _named_columns},
        create_step=("DROP TEMPORARY TABLE IF EXISTS {table}", _TEMPORARY),
        drop_step="DROP TEMPORARY TABLE {table}",
        create="CREATE TABLE {table} ENGINE = MergeTree ORDER BY tuple() AS\n{select}",
        replace=("CREATE OR REPLACE TABLE {table} ENGINE = MergeTree ORDER BY tuple() AS\n{select}",),
    ),
    "spark": Dialect(
        "",
        functions=_SPARK_FUNCTIONS,
        create_step=(_DROP, "CREATE TABLE {table} USING parquet AS\n{select}"),
        create="CREATE TABLE {table} USING parquet AS\n{select}",
        replace=(
            "CREATE TABLE IF NOT EXISTS {table} USING parquet AS\n{select} LIMIT 0",
            "INSERT OVERWRITE {table} ({columns})\n{select}",
        ),
    ),
    "databricks": Dialect("", functions=_SPARK_FUNCTIONS, create_step=_OR_REPLACE, replace=_OR_REPLACE),
    "snowflake": replace(
        _SESSION,
        functions=_functions(infinity="CAST('inf' AS DOUBLE)"),
        replace=("CREATE OR REPLACE TABLE {table} COPY GRANTS AS\n{select}",),
    ),
    "bigquery": replace(_SESSION, functions=_with(_functions("bigdecimal"), exp.Cast, _untyped_moment)),
    "redshift": replace(
        _SESSION,
        functions={**_functions(), exp.Window: _lag_without_default, exp.Select: _collate_as_function},
        create_step=(_DROP, _TEMPORARY),
        replace=("BEGIN", _DROP, _CREATE, "COMMIT"),  # its CREATE TABLE AS has no IF NOT EXISTS
    ),
    "trino": Dialect("", functions=_functions(infinity="infinity()"), replace=_OR_REPLACE),
    "tsql": replace(
        _SESSION,
        functions=_with({**_functions(infinity=_LARGEST_DOUBLE), exp.Sum: _wide_sum}, exp.Literal, _tsql_text),
        step_prefix="#",
        create_step=(_DROP, "{select}"),
        create="{select}",
        replace=("SET XACT_ABORT ON", "BEGIN TRANSACTION", _DROP, "{select}", "COMMIT"),
        selects_into=True,
    ),
    "mysql": Dialect(
        "",
        functions=_functions(infinity=_LARGEST_DOUBLE),
        # A CREATE would end the transaction, and a DELETE may not read its own table.
        replace=(_CREATE_EMPTY, "BEGIN", "DELETE FROM {table}", _INSERT, "COMMIT"),
    ),
}
_KNOWN |= dict.fromkeys(["athena", "presto"], replace(_KNOWN["trino"], replace=(_DROP, _CREATE)))
# For these, sqlglot would write a function of its own, STR_POSITION.
_WITH_POSITION = ("dremio", "druid", "solr")
_FAMILIES = {"databricks": "spark", "athena": "trino", "presto": "trino", "dune": "trino", "fabric": "tsql"}
_OTHER_NAMES = {"postgresql": "postgres", "sqlserver": "tsql", "mssql": "tsql"}
_NOT_SQL = ("dax", "prql", "tableau")
_NAMES = sorted(each.value for each in Dialects if each.value and each.value not in _NOT_SQL)


def dialect_called(name: str) -> Dialect:
    name = _OTHER_NAMES.get(name.lower(), name.lower())
    if name not in _NAMES:
        raise InputError(f"There is no --dialect {name!r}. {nearest(name, _NAMES)}")
    family = _FAMILIES.get(name, name if name in _KNOWN else "standard")
    position: Spellings = {exp.StrPosition: _standard_position} if name in _WITH_POSITION else {}
    known = _KNOWN.get(name) or _KNOWN.get(family) or Dialect(name, functions={**_functions(), **position})
    return replace(known, name=name, family=family)
