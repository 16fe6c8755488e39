"""Records as lines. A column is binned at the edges that --bins gives, and any other is taken value by value."""

from dataclasses import dataclass, replace
from decimal import InvalidOperation

from sqlmine.db.engine import Column, Kind
from sqlmine.db.quoting import literal
from sqlmine.items.attributes import asked_bins
from sqlmine.items.bins import bins_between, given_edges
from sqlmine.items.ranges import Range, to_text
from sqlmine.model.errors import InputError
from sqlmine.model.specs import InputSpec
from sqlmine.sources.source import Source

#: The column's type is not known, so its edges say what it holds.
_KINDS: tuple[Kind, ...] = ("decimal", "timestamp", "time")


@dataclass(frozen=True)
class Bin:
    """It ends below `edge`, unless it is the last. It is called `whole_name` if the column holds whole numbers."""

    edge: str | None
    name: str
    whole_name: str


@dataclass(frozen=True)
class Attribute:
    name: str
    cell: str
    bins: list[Bin]
    is_number: bool


def attributes_of(spec: InputSpec) -> list[Attribute]:
    columns = [Column(name, "other") for name in spec.shape.attributes]
    asked = asked_bins(Source("", columns), columns, spec.binning)
    found = []
    for number, column in enumerate(columns, 1):
        ranges = [] if asked.get(column, "exact").lower() == "exact" else _ranges(column.name, asked[column])
        bins = [Bin(_edge(each), each.name, replace(each, kind="integer").name) for each in ranges]
        found.append(Attribute(column.name, f"cell_{number}", bins, any(each.kind == "decimal" for each in ranges)))
    return found


def _ranges(name: str, how: str) -> list[Range]:
    for column in (Column(name, kind) for kind in _KINDS):
        try:
            return bins_between(given_edges(how, column), column)
        except (ValueError, InvalidOperation, OverflowError):
            continue
    raise InputError(
        f"--bins {name}={how} cannot be compiled. Give rising edges, such as 20,30,40 or 2026-01-01,2026-07-01; "
        "widths and quantiles depend on the data."
    )


def _edge(bin: Range) -> str | None:
    if bin.high is None:
        return None
    text = to_text(bin.high, bin.kind)
    if bin.kind == "decimal":
        return text
    return f"cast({literal(text)} as {bin.kind if ':' in text else 'date'})"
