"""What every command is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sqlmine.commands.options import OPTIONS, Options, command_line, options_of, plain
from sqlmine.db.addresses import describe
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation
from sqlmine.items.dictionary import Dictionary, read_dictionary
from sqlmine.items.list_cells import refuse_records
from sqlmine.items.one_hot import negatives_note
from sqlmine.items.ranges import Range
from sqlmine.items.shapes import Lines, read_lines
from sqlmine.items.suggest import likeliest_shape, unwrapping
from sqlmine.model.errors import InputError
from sqlmine.model.formats import format_of
from sqlmine.model.kinds import SEQUENCES, Order, ResultKind, ascending
from sqlmine.model.specs import Context, InputSpec
from sqlmine.model.summary import Summary
from sqlmine.model.version import __version__
from sqlmine.patterns.shortlist import Shortlist
from sqlmine.patterns.wanted import Wanted
from sqlmine.results.columns import with_users_names
from sqlmine.results.metadata import LISTS_FORMAT
from sqlmine.results.preview import Preview
from sqlmine.sources.files.paths import is_file
from sqlmine.sources.frames import BASKETS_COLUMN, package_of
from sqlmine.sources.local import check_file_options
from sqlmine.sources.main_source import main_source
from sqlmine.sources.source import Source
from sqlmine.sources.sparse import packed
from sqlmine.sources.user_sql import columns_in


@dataclass
class Outcome:
    """`rows` has the result's columns. `sections` are shown before the rows, which then need a `title` too."""

    rows: Relation
    order: Order
    summary: Summary
    metadata: dict[str, Any]
    hint: Callable[[], tuple[str, str]] | None = None  # for an empty result: a sentence, and a command
    sections: list[Preview] = field(default_factory=list)
    title: str = ""
    steps: dict[str, Relation] = field(default_factory=dict)  # for --keep-steps


@dataclass(frozen=True)
class Call:
    runner: Runner
    database: Any
    table: str | None
    options: Options
    kind: ResultKind

    @property
    def input(self) -> InputSpec:
        spec = self.options.spec(InputSpec, shows_baskets=self.kind.by_basket)
        if self.kind is SEQUENCES:  # an entity is counted as a basket is
            return replace(spec, shape=replace(spec.shape, basket=spec.context.entity), context=Context())
        return spec

    def changed(self, **changes: Any) -> "Call":
        """The same call with other options; None takes one away."""
        return replace(self, options=self.options.changed(**changes))

    def command_line(self, command: str | None = None, **changes: Any) -> str:
        """A command to paste, which only prints."""
        command = command or self.options.command
        given = self.options.changed(**changes).given
        kept = {name: value for name, value in given.items() if name in options_of(command) and not _is_output(name)}
        return command_line(command, [describe(self.database), *filter(None, [self.table])], kept)

    def read_lines(self, ranges: list[Range] | None = None) -> tuple[Source, Lines]:
        self.runner.progress("Reading the source")
        spec, shape = self.input, self.input.shape
        check_file_options(self.database, spec, self.options.given.get("rules"))
        is_whole = not (spec.user_sql.query or spec.user_sql.where)
        is_plain = is_whole and shape.one_hot and not shape.present
        if is_plain and (sparse := self._packed()):
            self.runner.notes += negatives_note(sparse[1])
            return replace(self, database=sparse[0]).changed(one_hot=None, item_list=BASKETS_COLUMN).read_lines(ranges)
        source = main_source(self.runner, self.database, self.table, spec)
        if is_whole and (inside := unwrapping(self.runner, source, shape)):
            raise InputError(f"The file is one record, with the rows in a list. Run:\n  {self.command_line(**inside)}")
        if not shape:
            columns = ", ".join(each.name for each in source.columns)
            likeliest = self.command_line(**likeliest_shape(self.runner, source, shape))
            per_line = self.command_line(basket=None, basket_per_line=True)
            otherwise = f"\nIf the file has no header, and each line is a basket, run {per_line}"
            is_text = source.is_file and format_of(self.database) not in ("json", "parquet")
            raise InputError(
                f"Say what a basket and an item are. The columns are: {columns}.\nMost likely:\n  {likeliest}"
                + otherwise * (is_text and "--attributes" in likeliest)
            )
        refuse_records(self.runner, source, shape)
        return source, read_lines(self.runner, source, spec, ranges)

    def _packed(self) -> tuple[Any, int] | None:
        if package_of(self.database) != "pandas":
            return None
        spec = self.input
        return packed(self.database, spec.shape.one_hot, [*spec.key_columns, *columns_in(spec.user_sql)])

    def read_dictionary(self, ranges: list[Range] | None = None) -> Dictionary:
        return read_dictionary(self.runner, *self.read_lines(ranges), self.input)

    def outcome(self, rows: Relation, lines: Lines, own: Sequence[str], order: Order, summary: Summary) -> Outcome:
        """The user's group columns, and their basket columns if the rows are about baskets, lead and order the rest."""
        keys = lines.by + lines.basket * self.kind.by_basket
        named = with_users_names(self.runner, rows, lines, own, by_basket=self.kind.by_basket)
        return Outcome(named, ascending(column.name for column in keys) + order, summary, self.metadata(summary, lines))

    def best_of(self, rows: Relation, dictionary: Dictionary, wanted: Wanted, summary: Summary) -> Outcome:
        """Patterns, after --having and the shortlists."""
        lines, ranking = dictionary.lines, self.options.ranking
        own = self.kind.lists(absent=False, labelled=bool(dictionary.labels)) + wanted.shown
        order = self.kind.order(ranking.sort_by, own)
        rows = self.runner.filter(rows, wanted.having) if wanted.having else rows
        rows = Shortlist(self.runner, ["grp", *own], order, ["grp"] * bool(lines.by)).of(rows, ranking)
        return self.outcome(rows, lines, own, order, summary)

    def metadata(self, summary: Summary, lines: Lines) -> dict[str, Any]:
        """What made a result, as its table's comment holds it. See docs/formats.md."""
        spec = self.input
        file = Path(self.database).name if is_file(self.database, spec.shape.per_line) else None
        given = self.options.changed(by=tuple(column.name for column in lines.by) or None).given
        return {
            "format": LISTS_FORMAT,
            "version": __version__,
            "kind": self.kind.name,
            "source": self.table or file or ("query" if spec.user_sql.query else "data frame"),
            "options": {name: value for name, value in plain(given).items() if not _is_output(name)},
            "baskets": summary.baskets,
            "items": summary.items,
            "min_count": summary.min_count,
            "levels": [
                {name: value for name, value in vars(each).items() if name != "seconds"} for each in summary.levels
            ],
            "ranges": [each.to_json() for each in lines.ranges] if self.kind.sides else [],
        }


def _is_output(name: str) -> bool:
    return OPTIONS[name].section == "Output"
