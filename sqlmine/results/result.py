"""What the Python functions return."""

import os
from collections import namedtuple
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from sqlmine.db.connecting import scratch_duckdb
from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.db.runner import Runner
from sqlmine.model.errors import InputError
from sqlmine.model.kinds import Order
from sqlmine.model.summary import Summary
from sqlmine.results.cells import tuples
from sqlmine.results.export import export, flat_table
from sqlmine.results.metadata import kind_of
from sqlmine.results.paths import PATTERN_FORMATS, check_output, format_of
from sqlmine.results.preview import Preview
from sqlmine.results.screen import SHOWN, Layout, first_screen
from sqlmine.results.unflat import with_lists
from sqlmine.sources.source import Source

if TYPE_CHECKING:
    import pyarrow


@dataclass(repr=False, eq=False)
class Result:
    """The rows of a result, in their printed order. After `into=`, they are read from that table when first needed."""

    columns: list[str]
    """The names of the columns, in their order."""
    summary: Summary
    """What the run says about itself, such as the number of baskets and the threshold."""
    metadata: dict[str, Any]
    """What made the result, such as the version and the options."""
    _order: Order
    _load: Callable[[], "pyarrow.Table"]
    _inputs: Sequence[str]
    sections: list[Preview] = field(default_factory=list)
    _title: str = ""
    _flat: bool = False

    @cached_property
    def _table(self) -> "pyarrow.Table":
        return self._load()

    def __len__(self) -> int:
        return self.summary.rows

    def __iter__(self) -> Iterator[Any]:
        row = _row_type(self.columns)
        for batch in self._table.to_batches(max_chunksize=10_000):
            yield from map(row._make, tuples(batch))

    def __getitem__(self, index: int | slice) -> Any:
        places = range(len(self))[index]
        if isinstance(places, int):
            return self[places : places + 1][0]
        return list(map(_row_type(self.columns)._make, tuples(self._table[index])))

    def arrow(self, *, flat: bool = False) -> "pyarrow.Table":
        """A PyArrow Table. With `flat`, each list is text, and each of its items has a column."""
        if self._flat or not flat:
            return self._table
        with self._in_duckdb() as engine:
            return engine.download(f"from {flat_table(engine.connection, 'result', (), self.metadata)}").read_all()

    def df(self, *, flat: bool = False) -> Any:
        """A pandas DataFrame. `flat` is as for `arrow`."""
        _require("pandas")
        # Integer items must not turn into floats where NULL pads them.
        return self.arrow(flat=flat).to_pandas(integer_object_nulls=flat or self._flat)

    def pl(self, *, flat: bool = False) -> Any:
        """A Polars DataFrame. `flat` is as for `arrow`."""
        return _require("polars").from_arrow(self.arrow(flat=flat))

    def save(self, path: str | os.PathLike[str], *, replace: bool = False, flat: bool = False) -> None:
        """Write a .csv, .xlsx, .jsonl, .parquet, .html or .pmml file, all or nothing. `flat` is as for `arrow`."""
        file = Path(path)
        check_output(file, replace=replace, inputs=self._inputs, kind=kind_of(self.columns, self.metadata))
        needs_lists = format_of(file) in PATTERN_FORMATS
        order = self._order if needs_lists or not self._flat else ()
        with self._in_duckdb(lists=needs_lists) as engine:
            export(engine.connection, "result", order, self.metadata, file, replace=replace, flat=flat or self._flat)

    def plot(self, kind: Literal["scatter", "network", "matrix", "bars", "flow"] | None = None) -> Any:
        """A Plotly figure, as the report draws it. Without `kind`, it is the one that fits the result best."""
        from sqlmine.results.report import figure

        with self._in_duckdb(lists=True) as engine:
            return figure(engine.connection, "result", self.metadata, kind)

    @contextmanager
    def _in_duckdb(self, *, lists: bool = False) -> Iterator[DuckDB]:
        """A scratch DuckDB that has the rows as `result`. With `lists`, flat rows get theirs back."""
        with scratch_duckdb() as engine:
            if lists and self._flat:
                runner = Runner(engine)
                engine.upload("flat", self._table)
                source = with_lists(runner, Source("flat", engine.columns("flat")), "The result")
                engine.create_view("result", runner.sql(source.relation), "The rows with their lists.")
            else:
                engine.upload("result", self._table)
            yield engine

    @property
    def layout(self) -> Layout:
        return Layout(self.columns, self.summary, self.metadata, self._order, self._title, self._flat)

    def preview(self) -> Preview:
        if (len(self) <= SHOWN and not self.layout.kind.worth_showing) or self._title or not self.layout.kind.sides:
            return self.layout.preview(tuples(self._table[: self.layout.limit]))
        with self._in_duckdb(lists=True) as engine:
            return first_screen(Runner(engine), "result", self.layout)

    def __repr__(self) -> str:
        return "\n\n".join(each.text() for each in [*self.sections, self.preview()]) + f"\n{self.summary}"

    def _repr_html_(self) -> str:
        return (
            "".join(each.html() for each in [*self.sections, self.preview()])
            + f"<pre>{escape(str(self.summary))}</pre>"
        )


def _row_type(columns: list[str]) -> Any:
    """A named tuple. A column whose name is no identifier is reached with getattr."""
    row = namedtuple("Row", columns, rename=True)  # type: ignore[misc]
    for place, name in enumerate(columns):
        if name not in row._fields and not name.startswith("_"):
            setattr(row, name, getattr(row, row._fields[place]))
    return row


def _require(package: str) -> Any:
    try:
        return import_module(package)
    except ImportError:
        raise InputError(f"This needs {package}. Install it with: pip install {package}") from None
