"""What every command is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sqlmine import engines
from sqlmine.errors import InputError
from sqlmine.input.catalog import Catalog, read_catalog
from sqlmine.input.files import is_file
from sqlmine.input.frames import BASKETS_COLUMN, packed
from sqlmine.input.one_hot import negatives_note
from sqlmine.input.ranges import Range
from sqlmine.input.saved import NEWEST_FORMAT
from sqlmine.input.shapes import Lines, read_lines
from sqlmine.input.sources import Source, main_source
from sqlmine.input.suggest import likeliest_shape
from sqlmine.options import OPTIONS, SHAPES, Options, command_line, plain
from sqlmine.runner import Relation, Runner
from sqlmine.summary import Summary
from sqlmine.version import __version__

#: A small table beside the result: its title, column names and rows.
Section = tuple[str, Sequence[str], Sequence[Sequence[Any]]]


@dataclass
class Outcome:
    """`rows` has the result's columns, and `order` is the ORDER BY terms of its printed order.

    `sections` are shown before the rows, which then need a `title` too.
    """

    rows: Relation
    order: str
    summary: Summary
    metadata: dict[str, Any]
    hint: Callable[[], tuple[str, str]] | None = None  # for an empty result: a sentence, and a command
    sections: list[Section] = field(default_factory=list)
    title: str = ""
    steps: dict[str, Relation] = field(default_factory=dict)


@dataclass(frozen=True)
class Call:
    runner: Runner
    database: Any
    table: str | None
    options: Options

    def changed(self, **changes: Any) -> "Call":
        """The same call with other options; None takes one away."""
        given = {name: value for name, value in {**self.options.given, **changes}.items() if value is not None}
        return replace(self, options=Options(self.options.command, given, **given))

    def without(self, names: Sequence[str]) -> "Call":
        return self.changed(**dict.fromkeys(names))

    def command_line(self, command: str | None = None, **changes: Any) -> str:
        """A command to paste, which only prints."""
        command = command or self.options.command
        given = self.changed(**changes).options.given
        kept = {
            name: value for name, value in given.items() if command in OPTIONS[name].commands and not _is_output(name)
        }
        return command_line(command, [engines.describe(self.database), *filter(None, [self.table])], kept)

    def read_lines(self, ranges: list[Range] | None = None) -> tuple[Source, Lines]:
        self.runner.progress("Reading the source")
        options = self.options
        is_plain = options.one_hot and not options.given.keys() & {"present", "query", "where"}
        if is_plain and (sparse := packed(self.database, options.one_hot, [*options.basket, *options.by])):
            self.runner.notes += negatives_note(sparse[1])
            return replace(self, database=sparse[0]).changed(one_hot=None, item_list=BASKETS_COLUMN).read_lines(ranges)
        source = main_source(self.runner, self.database, self.table, self.options)
        if not self.options.given.keys() & SHAPES:
            columns = ", ".join(each.name for each in source.columns)
            likeliest = self.command_line(**likeliest_shape(self.runner, source, self.options))
            otherwise = "\nIf the file has no header, and each line is a basket, add --basket-per-line."
            raise InputError(
                f"Say what a basket and an item are. The columns are: {columns}.\nMost likely:\n  {likeliest}"
                + otherwise * (source.is_file and "--attributes" in likeliest)
            )
        return source, read_lines(self.runner, source, self.options, ranges)

    def read_catalog(self, ranges: list[Range] | None = None) -> Catalog:
        return read_catalog(self.runner, *self.read_lines(ranges), self.options)

    def metadata(self, summary: Summary, ranges: Sequence[Range] = (), kind: str | None = None) -> dict[str, Any]:
        """What made a result, as its table's comment holds it. See docs/formats.md."""
        unnamed = "query" if self.options.query else "data frame"
        file = Path(self.database).name if is_file(self.database, self.options.basket_per_line) else None
        return {
            "format": NEWEST_FORMAT,
            "version": __version__,
            "kind": kind or self.options.command,
            "source": self.table or file or unnamed,
            "options": {name: value for name, value in plain(self.options.given).items() if not _is_output(name)},
            "baskets": summary.baskets,
            "items": summary.items,
            "min_count": summary.min_count,
            "levels": [
                {"level": each.level, "joined": each.joined, "candidates": each.candidates, "frequent": each.frequent}
                for each in summary.levels
            ],
            "ranges": [each.to_json() for each in ranges],
        }


def _is_output(name: str) -> bool:
    return OPTIONS[name].section == "Output"
