"""The first rows of a result, as a table for people to read."""

import html
import io
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

SHOWN = 20
_SEARCHED = (500, 20_000, 500_000)
_LISTS = ("antecedent", "consequent", "items", "absent", "antecedent_absent", "consequent_absent")
_HIDDEN = re.compile(
    r"(antecedent_|consequent_)?(absent|labels|absent_labels)|(antecedent|consequent)_count|total_baskets"
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_UNBOUNDED = 10_000

Row = Sequence[Any]


@dataclass(frozen=True)
class Preview:
    columns: Sequence[str]
    rows: Sequence[Row]
    caption: str = ""
    title: str = ""

    def _cells(self) -> tuple[list[str], list[list[str]]]:
        """Labels stand in for items, absent items join their side, and the plain counts are left out."""
        shown = [name for name in self.columns if not _HIDDEN.fullmatch(name)]
        return shown, [[_cell(name, dict(zip(self.columns, row, strict=True))) for name in shown] for row in self.rows]

    def print(self, console: Console) -> None:
        names, rows = self._cells()
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
        for name in names:
            is_number = any(isinstance(row[self.columns.index(name)], int | float | Decimal) for row in self.rows)
            table.add_column(
                Text(printable(name)), justify="right" if is_number else "left", no_wrap=is_number, overflow="fold"
            )
        for row in rows:
            table.add_row(*map(Text, row))
        for part in filter(None, [Text(self.title, style="bold"), table, Text(self.caption)]):
            console.print(part)

    def text(self) -> str:
        self.print(plain_console(out := io.StringIO()))
        return "\n".join(line.rstrip() for line in out.getvalue().splitlines())

    def html(self) -> str:
        def row(cells: Sequence[str], tag: str) -> str:
            return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        names, rows = self._cells()
        body = "".join(row(each, "td") for each in rows)
        title, caption = (f"<p>{html.escape(text)}</p>" if text else "" for text in (self.title, self.caption))
        table = f"<thead>{row(names, 'th')}</thead><tbody>{body}</tbody>"
        return f'{title}<table class="dataframe tex2jax_ignore mathjax_ignore">{table}</table>{caption}'


def plain_console(file: Any) -> Console:
    return Console(file=file, width=_UNBOUNDED, color_system=None, force_jupyter=False)


def printable(text: str) -> str:
    """A control character in the data must not reach the terminal."""
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


def _cell(name: str, row: dict[str, Any]) -> str:
    value = row[name]
    if name in _LISTS and isinstance(value, list):
        prefix = "" if name == "items" else f"{name}_"
        absent = row.get(f"{prefix}absent_labels") or row.get(f"{prefix}absent") or []
        items = [*map(_item, row.get(f"{prefix}labels") or value), *(f"not {_item(each)}" for each in absent)]
        return printable(", ".join(items))
    if name in ("value", "basket_value") and value is not None:
        return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"
    if isinstance(value, float):
        return f"{value:.3f}" if value == 0 or not math.isfinite(value) or abs(value) >= 0.1 else f"{value:#.3g}"
    return "NULL" if value is None else printable(str(value).lower() if isinstance(value, bool) else str(value))


def _item(item: Any) -> str:
    return f'"{item}"' if ", " in str(item) and "=" not in str(item) else str(item)


def first_rows(
    columns: Sequence[str], total: int, noun: str, fetch: Callable[[int], Sequence[Row]], by: int
) -> Preview:
    """`fetch` gives the first so many rows in order. The first `by` columns name the group."""
    everything = f"{total:,} {noun}{'s' * (total != 1)}"
    if total <= SHOWN:
        return Preview(columns, fetch(SHOWN), f"{everything}.")
    if noun != "rule":
        return Preview(columns, fetch(SHOWN), f"The first {SHOWN} of {everything}.")
    present, absent = (
        [columns.index(name) for name in _LISTS if name in columns and name.endswith("absent") == is_absent]
        for is_absent in (False, True)
    )
    best: dict[object, Row] = {}
    for limit in _SEARCHED:
        for row in fetch(limit):
            itemset = (frozenset(repr(item) for place in lists for item in row[place]) for lists in (present, absent))
            best.setdefault((repr(row[:by]), *itemset), row)
            if len(best) == SHOWN:
                break
        if len(best) == SHOWN or limit >= total:
            break
    return Preview(
        columns, list(best.values()), f"{len(best)} of {everything}: the best rule of each of the first itemsets."
    )
