"""A column of text, what a survey finds in it, and the faults that keep it from having the type that a run needs."""

import re
import shlex
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlmine.db.quoting import literal, quote
from sqlmine.model.errors import InputError
from sqlmine.sources.files.column_uses import Use
from sqlmine.sources.files.reading import Field, Scan
from sqlmine.sources.files.spellings import PLAIN, RIVALS, SPELLINGS, WHOLE, Spelling, date_format

_SHOWN = 80  # characters of a cell


class Cells(NamedTuple):
    """The cells of a column that the same spellings fit."""

    spellings: list[Spelling]
    example: str
    cells: int
    values: int
    sort_as_dates: bool
    other_date: str | None  # one of them, if most look like dates that would not sort as dates


@dataclass
class TextColumn:
    name: str
    use: Use
    only_dates: bool = True
    points_may_group: bool = False
    may_have_markers: bool = False
    markers: dict[str, int] = field(default_factory=dict)
    kinds: list[Cells] = field(default_factory=list)

    def add(self, source: Field, scan: Scan) -> None:
        self.only_dates &= source.may_be == "dates"
        self.points_may_group |= scan.points_may_group
        self.may_have_markers |= scan.may_have_markers

    @property
    def wants_type(self) -> bool:
        return Use.VALUE in self.use or not self.use & (Use.CODE | Use.TEXT)

    def may_have(self, spelling: Spelling) -> bool:
        return spelling.is_temporal or not (self.only_dates or (self.points_may_group and spelling is PLAIN))

    def takes(self, spelling: Spelling) -> bool:
        """A basket or an item takes a type only to be compared as a date, or as a number that is spelled the same."""
        is_counted = spelling is WHOLE and bool(self.use & (Use.ORDERED | Use.NUMBER))
        suits = Use.CODE not in self.use or spelling.is_temporal or is_counted
        return self.wants_type and spelling.type != "varchar" and suits

    def spelling(self) -> Spelling | None:
        """The first that fits every value, or None. If its values are needed, it must plainly have a type or none."""
        common = [each for each in SPELLINGS if self.kinds and all(each in kind.spellings for kind in self.kinds)]
        is_needed = self.wants_type and bool(self.use & (Use.VALUE | Use.GROUP))
        if rivals := self._rivals(common):
            if is_needed and self.takes(rivals[0]):
                shown = " and ".join([repr(kind.example) for kind in self.kinds if not kind.example.isdigit()][:3])
                raise InputError(
                    f"The column {self.name!r} is ambiguous: in {shown}, {rivals[1]}, or convert them in --query."
                )
            common = [Spelling("varchar", ".*")]
        if is_needed and not common:
            self._refuse_strays()
        if not (common and self.takes(common[0])):
            self._refuse_text()
        return common[0] if common else None

    def _rivals(self, common: list[Spelling]) -> tuple[Spelling, str] | None:
        """If the column reads in two ways or mixes two spellings, one of them and what is in doubt."""
        for spellings, doubt in RIVALS.items():
            both_fit = set(spellings) <= set(common) and common[0] in spellings
            mixed = not common and self.kinds and all(set(spellings) & set(kind.spellings) for kind in self.kinds)
            if both_fit or mixed:
                return spellings[0], doubt
        return None

    def _refuse_strays(self) -> None:
        """Most cells or most values may be numbers or dates, beside a few words, however often those recur."""
        may_count = Use.CODE not in self.use or Use.NUMBER in self.use  # codes such as 85123A may be sorted as text
        spellings = {each for each in SPELLINGS if each.is_temporal or (each.is_number and may_count)}
        fitting = [kind for kind in self.kinds if spellings & set(kind.spellings)]
        strays = [kind for kind in self.kinds if kind not in fitting]
        (cells, values), (stray_cells, stray_values) = _sizes(fitting), _sizes(strays)
        is_most = cells > stray_cells or values > stray_values
        if not is_most or 2 * stray_values > cells + sum(self.markers.values()):
            return
        best = next(each for each in max(fitting, key=lambda kind: kind.cells).spellings if each in spellings)
        others = strays or [kind for kind in fitting if best not in kind.spellings]
        cell = min(others, key=lambda kind: (len(kind.spellings), kind.cells)).example[:_SHOWN]
        name = quote(self.name)
        as_text = shlex.quote(f"select * replace (cast({name} as varchar) as {name}) from data")
        raise InputError(
            f"The column {self.name!r} holds {'numbers' if best.is_number else 'dates or times'}, but also {cell!r}. "
            f"If that means a missing value, give --null {shlex.quote(cell)}. "
            f"If the column is text, say so with --query {as_text}; it is then compared alphabetically."
        )

    def _refuse_text(self) -> None:
        """The column stays text, which is wrong where SQL takes it for numbers or dates."""
        if all(kind.sort_as_dates for kind in self.kinds):
            return
        name, dates = quote(self.name), [kind.other_date for kind in self.kinds if kind.other_date]
        cell = (dates[0] if dates else min(self.kinds, key=lambda kind: len(kind.spellings)).example)[:_SHOWN]
        if Use.DATE in self.use or (dates and self.use & (Use.ORDERED | Use.NUMBER)):
            wanted, conversion = "dates", f"strptime({name}, {literal(date_format(cell))})"
        elif Use.NUMBER in self.use:
            has_comma = re.search(r",\d\d?\D*$", cell)
            digits = f"regexp_replace({name}, '[^-0-9{',' if has_comma else '.'}]', '', 'g')"
            digits = f"replace({digits}, ',', '.')" if has_comma else digits
            wanted, conversion = "numbers", f"cast(nullif({digits}, '') as double)"
        else:
            return
        raise InputError(
            f"The column {self.name!r} is used as {wanted}, but holds text such as {cell!r}. In place of its name, "
            f"write a conversion such as {conversion}. To compare it alphabetically, write cast({name} as varchar)."
        )


def _sizes(kinds: list[Cells]) -> tuple[int, int]:
    return sum(kind.cells for kind in kinds), sum(kind.values for kind in kinds)
