"""A picture is a Plotly figure that says which row each of its marks stands for.

So the page needs to know nothing of any picture: it drops the marks of the rows that its filters hide, and Plotly
closes the gaps. For that to work, a picture leaves to Plotly any position that depends on which rows are shown.
"""

import base64
import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Literal

from sqlmine.results.report.patterns import Pattern

Json = dict[str, Any]


@dataclass(frozen=True)
class Marks:
    """Stands in a figure for an array with one value for each mark. A shared mark has a list of rows."""

    rows: list[int] | list[list[int]]
    values: list[Any]


@dataclass(frozen=True)
class Picture:
    title: str
    note: str
    traces: list[Json]
    layout: Json
    #: Which of the page's filters choose the rows: all of them, or only the group. A picture of the "run" has no rows.
    scope: Literal["filters", "group", "run"] = "filters"
    #: For a picture that cannot hold all rows: how much of its `room` each takes, in the order in which they come in.
    costs: dict[int, int] = field(default_factory=dict)
    room: int = 0
    #: Whether the costs are pixels, which add to the layout's height.
    grows: bool = False
    #: Parts of the layout to replace in a narrow window, and the width below which the picture scrolls instead.
    narrow: Json = field(default_factory=dict)
    min_width: int = 0
    #: In place of that width, the one that each row needs.
    widths: Marks | None = None

    def fitting(self) -> list[int]:
        """The rows that come in before the room is full."""
        used = accumulate(self.costs.values(), initial=0)
        return [row for row, before in zip(self.costs, used, strict=False) if before < self.room]

    def whole(self) -> Json:
        """The figure with all of its marks."""
        height = self.layout["height"] + self.grows * sum(self.costs.values())
        traces = json.loads(json.dumps(self.traces, default=lambda marks: marks.values))
        return {"data": traces, "layout": self.layout | {"height": height}}


def marks(patterns: Iterable[Pattern], values: Iterable[Any]) -> Marks:
    """`patterns` has the row of each mark."""
    return Marks([pattern.id for pattern in patterns], list(values))


def for_page(pictures: dict[str, Picture]) -> str:
    """The pictures as page/plots.js reads them: JSON, compressed because they repeat each other's tooltips."""
    described = {name: vars(picture) | {"costs": list(picture.costs.items())} for name, picture in pictures.items()}
    text = json.dumps(described, default=lambda marks: {"$rows": marks.rows, "values": marks.values}, allow_nan=False)
    return base64.b64encode(zlib.compress(text.encode())).decode()
