"""Itemsets of one length, as the search and the counter hand them to each other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Step, Table
from sqlmine.items.baskets import Baskets


@dataclass(frozen=True)
class Level:
    """Its rows have id, parent (the id of the itemset without its last item), item_1 … item_k, key, grp and min_count;
    and count, once they are counted. In a template it stands for its relation."""

    relation: Relation
    parents: "Level | None" = None
    marked: bool = False  # whether its rows have is_implied
    implied: Table | None = None  # the items that its parents imply; see sql/search/implied.sql

    @property
    def length(self) -> int:
        return self.parents.length + 1 if self.parents else 1

    def within(self, relation: Relation) -> "Level":
        """The same level, with some or all of its itemsets in another relation."""
        return replace(self, relation=relation)

    def __str__(self) -> str:
        return str(self.relation)

    @property
    def items(self) -> list[str]:
        return [f"item_{position}" for position in range(1, self.length + 1)]

    @property
    def last(self) -> str:
        return self.items[-1]

    @property
    def rows(self) -> int:
        assert isinstance(self.relation, Table), "only a level that is kept has a known size"
        return self.relation.rows


def singles(runner: Runner, baskets: Baskets, of_sets: Relation | None = None) -> Level:
    """Level 1: the frequent items, or the first items of some sets."""
    return Level(runner.table("counting/singles", items=baskets.items, ids=baskets.ids, sets=of_sets))


def listed(runner: Runner, levels: Sequence[Level]) -> Step:
    """The itemsets of several levels, each with its ids as the list `items`."""
    return runner.step("counting/listed", levels=levels)
