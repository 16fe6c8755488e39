"""Some rows of a result, as a table for people to read."""

import html
import io
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from sqlmine.model.kinds import ABSENT_OF, ITEM_LISTS, RULE_COUNTS, VALUES, labels_of
from sqlmine.results.names import display_names, in_steps

if TYPE_CHECKING:
    from rich.console import Console

_TOTALS = (*RULE_COUNTS[1:], "target_baskets", "baseline_baskets", "total_entities")
_HIDDEN = {*ABSENT_OF.values(), *map(labels_of, ITEM_LISTS), *_TOTALS}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_UNBOUNDED = 10_000
_NARROWEST_TEXT = 20
_LEAST_TELLING = (
    *("previous_support", "support", "length", "previous_count", "basket_value", "previous_lift", "difference"),
    *("target_count", "baseline_count", "expected_count"),
)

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
        hidden = _TOTALS if self.flat else _HIDDEN
        hidden = {*hidden, "items", "steps"} if {"pattern", "steps"} <= {*self.columns} and not self.flat else hidden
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
    if name == "pattern" and isinstance(row.get("steps"), list):
        return printable(in_steps([names[str(item)] for item in row["items"]], row["steps"]))
    if name in VALUES and value is not None:
        return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"
    if isinstance(value, float):
        if 1e-7 <= abs(value) < 0.1:
            return f"{value:.{2 - math.floor(math.log10(abs(value)))}f}"
        return f"{value:.2e}" if 0 < abs(value) < 0.1 else f"{value:.3f}"
    return "NULL" if value is None else printable(str(value).lower() if isinstance(value, bool) else str(value))


def _item(name: str) -> str:
    return f'"{name}"' if ", " in name and "=" not in name else name
