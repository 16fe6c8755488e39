"""Keeps the best rows of a result."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.db.planner import Planner
from sqlmine.db.steps import Relation, Step
from sqlmine.model.kinds import ITEM_LISTS, Order, labels_of
from sqlmine.model.specs import Ranking


def labelled_lists(columns: Sequence[str]) -> dict[str, str | None]:
    """Each list of items among some columns, with the column of its labels if there is one."""
    return {name: labels_of(name) if labels_of(name) in columns else None for name in ITEM_LISTS if name in columns}


@dataclass(frozen=True)
class Shortlist:
    """Rows keep their `columns`. Each group, which the columns `groups` name, is judged by itself."""

    planner: Planner
    columns: Sequence[str]
    order: Order
    groups: Sequence[str]

    def top(self, rows: Relation, keep: int) -> Step:
        if not self.groups:
            return self.planner.step("db/ordered", rows=rows, order=self.order, limit=keep)
        how = {"columns": self.columns, "of_each": ", ".join(self.groups), "order": self.order}
        return self.planner.step("patterns/best", patterns=rows, keep=keep, **how)

    def of(self, rows: Relation, ranking: Ranking) -> Relation:
        """After --one-per-item and then --top."""
        if ranking.one_per_item:
            how = {"columns": self.columns, "order": self.order, "groups": self.groups}
            rows = self.planner.step("patterns/one_per_item", patterns=rows, lists=labelled_lists(self.columns), **how)
        return self.top(rows, ranking.top) if ranking.top else rows
