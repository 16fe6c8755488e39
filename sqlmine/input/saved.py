"""Loads a result that was saved as CSV, JSON Lines or Parquet."""

import csv
import glob
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from sqlmine.errors import InputError
from sqlmine.output.export import FORMULA
from sqlmine.quoting import literal
from sqlmine.templates import render

NEWEST_FORMAT = 1

_RULE_COLUMNS = "antecedent consequent count support confidence lift antecedent_count consequent_count total_baskets"
# The columns that each kind of result always has. The first two tell the kind; group and basket columns precede them.
_KINDS = (
    _RULE_COLUMNS.split(),
    ["items", "count", "length", "support", "total_baskets"],
    ["item", "rank", "confidence", "lift", "antecedent"],
    ["holds"],
)
_NAMES_BY_ROLE = {
    "items": "antecedent consequent items",
    "list": "absent antecedent_absent consequent_absent labels antecedent_labels consequent_labels",
    "count": "count length rank antecedent_count consequent_count total_baskets",
    "amount": "value basket_value",
    "flag": "holds",
    "measure": """support confidence lift antecedent_support consequent_support reverse_confidence leverage conviction
        certainty zhang phi chi_square odds_ratio all_confidence max_confidence kulczynski cosine jaccard imbalance
        collective_strength p_value p_adjusted interest_ratio""",
}
_ROLES = {name: role for role, names in _NAMES_BY_ROLE.items() for name in names.split()}
_JSON_ROLES = {"UBIGINT": "count", "BIGINT": "count", "HUGEINT": "count", "DOUBLE": "real", "BOOLEAN": "flag"}
_PLAIN_TYPES = {"text": "varchar", "measure": "double", "real": "double", "flag": "boolean"}
_EXPECTED = {"count": "a whole number", "measure": "a number", "amount": "a number", "flag": "true or false"}
_ITEM_LISTS = {"antecedent", "consequent", "items", "absent", "antecedent_absent", "consequent_absent"}
_NO_RESULT = "it is no sqlmine result. Rules have the columns antecedent and consequent; itemsets have items and count"

Survey = Mapping[str, Any]


@dataclass(frozen=True)
class _Column:
    cell: str
    header: str
    name: str
    role: str


def saved_query(con: DuckDBPyConnection, path: str) -> tuple[str, dict[str, Any] | None]:
    """A SELECT that loads the result saved at `path`, and the file's metadata if it has any."""
    file = Path(path).expanduser().absolute()
    try:
        file.open("rb").close()
        match file.suffix.lower():
            case ".parquet":
                return _parquet(con, file)
            case ".csv":
                return _csv(con, file), None
            case ".jsonl":
                return _jsonl(con, file), None
        raise ValueError("a saved result is a .csv, .jsonl or .parquet file")
    except (duckdb.InterruptException, duckdb.OutOfMemoryException):
        raise
    except UnicodeError as error:
        raise InputError(f"Cannot load {path}: it is not UTF-8 text. Save it as UTF-8.") from error
    except OSError as error:
        raise InputError(f"Cannot load {path}: {error.strerror}.") from error
    except (ValueError, csv.Error, duckdb.Error) as error:
        raise InputError(f"Cannot load {path}: {_cause(error)}.") from error


def _cause(error: Exception) -> str:
    """The error in one line, without DuckDB's advice on reader options that the user cannot set."""
    if "CSV Parser state machine" in str(error):
        return "it mixes two kinds of line end, or has a stray quote. Save it again as CSV"
    return re.split(r"\n\s*(?:\n|Possible)|\s+Try ", str(error))[0].replace("\n", ". ").rstrip(". ")


def _parquet(con: DuckDBPyConnection, file: Path) -> tuple[str, dict[str, Any] | None]:
    query = f"select * from read_parquet({literal(_pattern(file))}, hive_partitioning = false)"
    stored = "select decode(value) from parquet_kv_metadata(?) where key = 'sqlmine'"
    if found := con.execute(stored, [_pattern(file)]).fetchall():
        return query, _metadata(found[0][0])
    relation = con.sql(query)
    types = dict(zip(relation.columns, relation.types, strict=True))
    for column in _columns(relation.columns):
        if column.role == "items" and types[column.header].id != "list":
            raise ValueError(f"the column {column.header!r} does not hold lists")
    return query, None


def _metadata(text: str) -> dict[str, Any]:
    try:
        metadata: dict[str, Any] = json.loads(text)
        is_newer = metadata["format"] > NEWEST_FORMAT
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError("its sqlmine metadata is damaged") from error
    if is_newer:
        raise ValueError(f"it has format {metadata['format']}, from a newer sqlmine. Upgrade sqlmine to read it")
    return metadata


def _csv(con: DuckDBPyConnection, file: Path) -> str:
    skip, delimiter, headers = _csv_header(file)
    cells = render("export/saved_csv", file=_pattern(file), skip=skip, delimiter=delimiter, width=len(headers))
    columns = _columns([re.sub(f"^'(?={FORMULA})", "", header) for header in headers])
    tidy = render("export/saved_tidy", cells=cells, columns=columns, formula=FORMULA, decimal_comma=delimiter == ";")
    return _typed(con, tidy, columns)


def _csv_header(file: Path) -> tuple[int, str, list[str]]:
    """The number of rows above the row that names a result's columns, its delimiter, and its cells."""
    with file.open(encoding="utf-8-sig", newline="") as text:
        lines = list(islice(text, 20))
    for skip in range(len(lines)):
        for delimiter in ",;\t|":
            if _kind(headers := next(csv.reader(lines[skip:], delimiter=delimiter))):
                return skip, delimiter, headers
    raise ValueError(_NO_RESULT)


def _jsonl(con: DuckDBPyConnection, file: Path) -> str:
    lines = f"read_ndjson_objects({literal(_pattern(file))}, hive_partitioning = false)"
    [(shapes, text)] = con.execute(render("export/saved_structure", lines=lines)).fetchall()
    structure = json.loads(text) if shapes else dict.fromkeys(_RULE_COLUMNS.split(), "NULL")
    if not isinstance(structure, dict):
        raise ValueError("not every line is a JSON object")
    roles = {key: "list" if isinstance(of, list) else _JSON_ROLES.get(str(of), "text") for key, of in structure.items()}
    columns = _columns(list(structure), roles)
    pointers = ["/" + column.header.replace("~", "~0").replace("/", "~1") for column in columns]
    return _typed(con, render("export/saved_jsonl", lines=lines, columns=columns, pointers=pointers), columns)


def _pattern(file: Path) -> str:
    """DuckDB reads every path as a glob."""
    return glob.escape(str(file))


def _folded(header: str) -> str:
    return header.strip().lower().replace(" ", "_")


def _kind(headers: Sequence[str]) -> list[str] | None:
    names = set(map(_folded, headers))
    return next((kind for kind in _KINDS if names.issuperset(kind[:2])), None)


def _columns(headers: Sequence[str], other_roles: Mapping[str, str] | None = None) -> list[_Column]:
    """The named columns. Those before the result's own are groups or basket keys, even if named like a measure."""
    if not (kind := _kind(headers)):
        raise ValueError(_NO_RESULT)
    names = [_folded(header) for header in headers]
    first_own = min(names.index(name) for name in kind if name in names)
    keys = first_own if names[first_own] == kind[0] else 0  # in rearranged columns, position tells nothing
    columns = []
    for index, (header, name) in enumerate(zip(headers, names, strict=True)):
        role = _ROLES.get(name.removeprefix("previous_")) if index >= keys else None
        if role and names[keys:].count(name) > 1:
            raise ValueError(f"it has more than one column named {name!r}")
        if role:
            columns.append(_Column(f"cell_{index}", header, name, role))
        elif name:
            columns.append(_Column(f"cell_{index}", header, header, (other_roles or {}).get(header, "text")))
    return columns


def _typed(con: DuckDBPyConnection, cells: str, columns: Sequence[_Column]) -> str:
    """Checks every cell in one pass, and gives the SELECT that casts them."""
    query = render("export/saved_survey", cells=cells, columns=columns, plain_types=_PLAIN_TYPES)
    [row] = con.execute(query).fetchall()
    surveys = dict(zip(columns, row, strict=True))
    for column, survey in surveys.items():
        if (misfit := survey["misfit"]) is not None:
            expected = _EXPECTED.get(column.role, 'a JSON list such as ["tea","milk"]')
            raise ValueError(f"the column {column.header!r} holds {misfit[:80]!r}, which is not {expected}")
    return render("export/saved_typed", cells=cells, columns=columns, types=[_type(each, surveys) for each in columns])


def _type(column: _Column, surveys: Mapping[_Column, Survey]) -> str:
    match column.role:
        case "items" | "list":
            item_lists = [each for each in surveys if each.name in _ITEM_LISTS and each.role in ("items", "list")]
            return _element_type([surveys[each] for each in (item_lists if column in item_lists else [column])]) + "[]"
        case "count":
            return "hugeint" if surveys[column]["is_huge"] else "bigint"
        case "amount":
            return _amount_type(surveys[column])
    return _PLAIN_TYPES[column.role]


def _element_type(surveys: Sequence[Survey]) -> str:
    types = {
        "has_text": "varchar",
        "has_flags": "boolean",
        "has_fractions": "double",
        "is_huge": "hugeint",
        "has_numbers": "bigint",
    }
    return next((type for sign, type in types.items() if any(survey[sign] for survey in surveys)), "varchar")


def _amount_type(survey: Survey) -> str:
    """Decimals are written with a fixed scale, though a spreadsheet drops zeros. Long, ragged fractions are doubles."""
    scale = survey["max_scale"]
    is_decimal = survey["is_plain"] and survey["digits"] + scale <= 38 and (scale <= 9 or scale == survey["min_scale"])
    return f"decimal(38, {scale})" if is_decimal else "double"
