"""From the frequent levels to the flat rows of a result."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from sqlmine.counting import Level
from sqlmine.db.draft import Draft
from sqlmine.db.steps import Relation, Step, Table
from sqlmine.model.errors import LimitError
from sqlmine.model.kinds import ITEMSETS, JOINER, RULES, ResultKind, ascending, members_of
from sqlmine.model.specs import Ranking, SearchSpec
from sqlmine.patterns.measures import FROM_SUBSETS, formulas_of
from sqlmine.patterns.shortlist import Shortlist
from sqlmine.patterns.wanted import Wanted
from sqlmine.plain.baskets import Baskets

_MOST_CHOICES = 500  # each is a part of one UNION, and SQLite allows no more


@dataclass(frozen=True)
class Patterns:
    """An item's *place* is its position in the order of all names. Places order the rows, and find an itemset."""

    draft: Draft
    baskets: Baskets
    levels: list[Level]
    spec: SearchSpec
    ranking: Ranking
    wanted: Wanted

    @property
    def kind(self) -> ResultKind:
        return RULES if self.spec.rule_filter else ITEMSETS

    @property
    def sizes(self) -> dict[str, int]:
        """The most items in each list."""
        longest = len(self.levels)
        if self.kind is ITEMSETS:
            return {"items": longest}
        return {side: min(longest - 1, self.spec.bounds.of_side(side) or longest) for side in RULES.sides}

    @property
    def columns(self) -> list[str]:
        members = [name for side, size in self.sizes.items() for name in members_of(side, size)]
        return [*self.kind.lists(absent=False, labelled=self.baskets.labelled), *self.wanted.shown, *members]

    def result(self) -> Step:
        draft, kind, by = self.draft, self.kind, self.baskets.lines.by
        rows = self._rules() if kind is RULES else self._itemsets()
        measures = formulas_of(kind, self.wanted.used)
        rows = draft.inline("measured", "patterns/measured", kind=kind, patterns=rows, measures=measures)
        if self.wanted.having:
            rows = draft.called("filtered", draft.filter(rows, self.wanted.having))
        places = [name for side, size in self.sizes.items() for name in _places(size, side)]
        order = kind.order(self.ranking.sort_by, []) + ascending(places)
        if top := self.ranking.top:
            best = Shortlist(draft, ["grp", *self.columns, *places], order, ["grp"] * bool(by)).top(rows, top)
            rows = draft.called("best", best)
        order = () if draft.dialect.selects_into else order
        groups = self.baskets.groups
        return draft.step("plain/result", kind=kind, rows=rows, columns=self.columns, by=by, groups=groups, order=order)

    @property
    def _lists(self) -> list[str]:
        return ITEMSETS.lists(absent=False, labelled=self.baskets.labelled)

    def _named(self, *, counted: bool = False) -> Table:
        """Every frequent itemset with its items; and, if `counted`, with the count of each of them."""
        draft, items, flags, ids = self.draft, self.baskets.items, self.baskets.flags, self.levels[-1].items
        frequent = draft.inline("frequent", "plain/frequent", levels=self.levels)
        singles = self.levels[0] if counted else None
        members = draft.inline(
            "members", "plain/members", frequent=frequent, items=items, ids=ids, flags=flags, singles=singles
        )
        in_order = draft.inline("sorted", "plain/sorted", members=members, ids=ids, flags=flags, counted=counted)
        columns = ["itemset", "grp", "length", "count", "total_baskets", *(f"meets_{flag}" for flag in flags)]
        columns += ["commonest", *members_of("count", len(ids))] * counted
        how = {"columns": columns, "places": _places(len(ids)), "lists": self._lists, "joiner": JOINER}
        return draft.table("itemsets", "plain/itemsets", sorted=in_order, items=items, **how)

    def _rules(self) -> Step:
        itemsets, (left, right) = self._named(), self.sizes.values()
        splits = [
            (length, *_padded(picked, left), *_padded([each for each in _upto(length) if each not in picked], right))
            for length in _upto(len(self.levels))
            for size in range(max(length - right, 1), min(left, length - 1) + 1)
            for picked in combinations(_upto(length), size)
        ]
        picks = [name for side, size in self.sizes.items() for name in _places(size, side)]
        purpose = "Each way to split an itemset of some length: which of its items go to either side."
        return self.draft.inline(
            "rules",
            "plain/rules",
            splits=self._chosen(itemsets, purpose, [], picks, splits),
            itemsets=itemsets,
            sides={"antecedent": ("left_side", left), "consequent": ("right_side", right)},
            lists=self._lists,
            wanted=self.spec.rule_filter,
            flags=self.baskets.flags,
        )

    def _itemsets(self) -> Relation:
        draft, used, longest = self.draft, self.wanted.used, len(self.levels)
        counted = not used.isdisjoint(ITEMSETS.measures)
        rows: Relation = (itemsets := self._named(counted=counted))
        if counted:
            cells = self._cells(itemsets) if not used.isdisjoint(FROM_SUBSETS) else None
            columns = ["grp", "length", "count", "total_baskets", *self._lists, *self.levels[-1].items]
            columns += [*_places(longest), *(f"meets_{flag}" for flag in self.baskets.flags)]
            rows = draft.inline(
                "facts", "plain/facts", itemsets=itemsets, cells=cells, columns=columns, longest=longest
            )
        return draft.called("asked", draft.filter(rows, "meets_containing = 1")) if self.baskets.flags else rows

    def _cells(self, itemsets: Table) -> Table:
        draft, longest = self.draft, len(self.levels)
        states, places = members_of("holds", longest), _places(longest)
        choices = [
            (length, size, *(int(each in picked) for each in _upto(longest)), *_padded(picked, longest))
            for length in _upto(longest)
            for size in range(length + 1)
            for picked in combinations(_upto(length), size)
        ]
        purpose = "Each way to choose a subset from an itemset of some length."
        chosen = self._chosen(itemsets, purpose, ["size", *states], places, choices)
        subsets = draft.table(
            "subsets", "plain/subsets", chosen=chosen, itemsets=itemsets, states=states, places=places
        )
        cells = draft.inline("cells", "plain/cells", subsets=subsets, states=states)
        return draft.table("chi_square", "plain/chi_square", cells=cells, itemsets=itemsets, states=states)

    def _chosen(
        self, itemsets: Table, purpose: str, carried: list[str], picks: list[str], choices: Sequence[Sequence[int]]
    ) -> Step:
        """A choice has a length, the values that are `carried`, and for each of `picks` a position or 0."""
        if len(choices) > _MOST_CHOICES:
            way_out = "give --max-consequent 1" if self.kind is RULES else f"leave out {', '.join(FROM_SUBSETS)}"
            raise LimitError(
                f"Itemsets of up to {len(self.levels)} items can be split in {len(choices):,} ways, and compiled SQL "
                f"lists at most {_MOST_CHOICES}. Lower --max-len, or {way_out}."
            )
        draft, columns = self.draft, ["length", *carried, *picks]
        listed = draft.inline("choices", "plain/choices", purpose=purpose, columns=columns, rows=choices)
        how = {"places": _places(len(self.levels)), "containing": "containing" in self.baskets.flags}
        return draft.inline(
            "chosen", "plain/chosen", itemsets=itemsets, choices=listed, carried=carried, picks=picks, **how
        )


def _upto(last: int) -> range:
    return range(1, last + 1)


def _places(count: int, side: str = "items") -> list[str]:
    return members_of("place" if side == "items" else f"{side}_place", count)


def _padded(positions: Sequence[int], size: int) -> list[int]:
    return [*positions, *[0] * (size - len(positions))]
