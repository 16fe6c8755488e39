"""The first rows of a result, as a table for people to read."""

import html
import io
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from sqlmine.model.kinds import ABSENT_OF, ITEM_LISTS, RULE_COUNTS, VALUES, labels_of
from sqlmine.model.words import counted
from sqlmine.results.flat import list_of
from sqlmine.results.names import display_names

if TYPE_CHECKING:
    from rich.console import Console

SHOWN = 20
_SEARCHED = (500, 20_000, 500_000)
_HIDDEN = {*ABSENT_OF.values(), *map(labels_of, ITEM_LISTS), *RULE_COUNTS[1:]}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_UNBOUNDED = 10_000
_NARROWEST_TEXT = 20
_LEAST_TELLING = ("previous_support", "support", "length", "previous_count", "basket_value", "previous_lift")

Row = Sequence[Any]


@dataclass(frozen=True)
class Preview:
    columns: Sequence[str]
    rows: Sequence[Row]
    caption: str = ""
    title: str = ""
    flat: bool = False

    def _cells(self) -> dict[str, list[str]]:
        """By column. Labels stand in for items, absent items join their side, and the plain counts are left out."""
        rows = [dict(zip(self.columns, row, strict=True)) for row in self.rows]
        names = display_names(rows)
        hidden = RULE_COUNTS[1:] if self.flat else _HIDDEN
        return {name: [_cell(name, row, names) for row in rows] for name in self.columns if name not in hidden}

    def print(self, console: "Console") -> None:
        """A number is never cut: on a narrow terminal, whole columns of them give way to the items."""
        from rich import box
        from rich.cells import cell_len
        from rich.table import Table
        from rich.text import Text

        cells = self._cells()
        numbers = [
            name
            for place, name in enumerate(self.columns)
            if name in cells and any(isinstance(row[place], int | float | Decimal) for row in self.rows)
        ]
        widths = {name: max(map(cell_len, [name, *column])) for name, column in cells.items()}
        needed = {
            name: 2 + (width if name in numbers else min(width, _NARROWEST_TEXT)) for name, width in widths.items()
        }
        hidden: list[str] = []
        for name in [*(name for name in _LEAST_TELLING if name in numbers), *reversed(numbers)]:
            if sum(needed.values()) > console.width + 2 and len(hidden) < len(numbers) - 1 and needed.pop(name, 0):
                hidden.append(name)
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
        for name in needed:
            layout: dict[str, Any] = {"justify": "right", "no_wrap": True} if name in numbers else {"overflow": "fold"}
            table.add_column(Text(printable(name)), **layout)
        for row in zip(*(cells[name] for name in needed), strict=True):
            table.add_row(*map(Text, row))
        no_room = f" No room for {printable(', '.join(hidden))}." * bool(hidden)
        for part in filter(None, [Text(self.title, style="bold"), table, Text(self.caption + no_room)]):
            console.print(part)

    def text(self) -> str:
        from rich.console import Console

        out = io.StringIO()
        self.print(Console(file=out, width=_UNBOUNDED, color_system=None, force_jupyter=False))
        return "\n".join(line.rstrip() for line in out.getvalue().splitlines())

    def html(self) -> str:
        def row(cells: Sequence[str], tag: str) -> str:
            return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        cells = self._cells()
        names, body = list(cells), "".join(row(each, "td") for each in zip(*cells.values(), strict=True))
        title, caption = (f"<p>{html.escape(text)}</p>" if text else "" for text in (self.title, self.caption))
        table = f"<thead>{row(names, 'th')}</thead><tbody>{body}</tbody>"
        return f'{title}<table class="dataframe tex2jax_ignore mathjax_ignore">{table}</table>{caption}'


def printable(text: str) -> str:
    """A control character in the data must not reach the terminal."""
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


def _cell(name: str, row: dict[str, Any], names: dict[str, str]) -> str:
    value = row[name]
    if name in ABSENT_OF and isinstance(value, list):
        absent = row.get(ABSENT_OF[name]) or []
        sides = {"": map(str, value), "not ": map(str, absent)}
        items = [no + _item(names.get(item, item)) for no, items in sides.items() for item in items]
        return printable(", ".join(items))
    if name in VALUES and value is not None:
        return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"
    if isinstance(value, float):
        if 1e-7 <= abs(value) < 0.1:
            return f"{value:.{2 - math.floor(math.log10(abs(value)))}f}"
        return f"{value:.2e}" if 0 < abs(value) < 0.1 else f"{value:.3f}"
    return "NULL" if value is None else printable(str(value).lower() if isinstance(value, bool) else str(value))


def _item(name: str) -> str:
    return f'"{name}"' if ", " in name and "=" not in name else name


def first_rows(
    columns: Sequence[str], total: int, noun: str, fetch: Callable[[int], Sequence[Row]], by: int, *, flat: bool
) -> Preview:
    """`fetch` gives the first so many rows in order. The first `by` columns name the group."""
    everything = counted(total, noun)
    if total <= SHOWN:
        return Preview(columns, fetch(SHOWN), f"{everything}.", flat=flat)
    if noun != "rule":
        return Preview(columns, fetch(SHOWN), f"The first {SHOWN} of {everything}.", flat=flat)
    holding = {place: list_of(name, ITEM_LISTS) if flat else name for place, name in enumerate(columns) if place >= by}
    sides = [[place for place, name in holding.items() if name in lists] for lists in (ABSENT_OF, ABSENT_OF.values())]
    best: dict[object, Row] = {}
    for limit in _SEARCHED:
        for row in fetch(limit):
            items = ((item for place in side for item in ([row[place]] if flat else row[place])) for side in sides)
            itemset = (frozenset(repr(item) for item in side if item is not None) for side in items)
            best.setdefault((repr(row[:by]), *itemset), row)
            if len(best) == SHOWN:
                break
        if len(best) == SHOWN or limit >= total:
            break
    caption = f"{len(best)} of {everything}, one for each itemset. --format csv prints all."
    return Preview(columns, list(best.values()), caption, flat=flat)
