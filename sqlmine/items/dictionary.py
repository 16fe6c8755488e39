"""The dictionary of items: every item and ancestor, how many lines it has, and what the user may call it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlmine.db.engine import Kind
from sqlmine.db.quoting import literal
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Table
from sqlmine.items.facts import read_facts
from sqlmine.items.shapes import Lines
from sqlmine.items.taxonomy import Taxonomy, read_taxonomy
from sqlmine.model.errors import InputError, nearest
from sqlmine.model.specs import InputSpec
from sqlmine.model.words import counted, flag
from sqlmine.sources.source import Source

_MOST_NAMES_TO_SUGGEST_FROM = 50_000


@dataclass(frozen=True)
class Dictionary:
    """A node is an item or one of its ancestors.

    `nodes` has grp, name and lines, which no count of baskets can exceed. With a taxonomy, `members` has an item and
    the name of each node that it stands for. `labels` has name (as text) and label.
    """

    runner: Runner
    lines: Lines
    nodes: Relation
    kind: Kind
    line_count: int
    item_count: int
    taxonomy: Taxonomy | None = None
    members: Table | None = None
    labels: Table | None = None
    every_item: Relation | None = None  # the nodes of all baskets, if no line lacks an item
    kinship: Mapping[str, Table] = field(default_factory=dict)  # for --across and --within: name (as text) and kin

    def for_each_group(self, count: int) -> dict[int, int]:
        groups = self.lines.groups
        return dict.fromkeys(range(1, groups.rows + 1) if groups and groups.rows else [0], count)

    def condition(self, items: Sequence[str], option: str) -> str:
        """A condition on `name` that holds for the ITEMs of an option."""
        terms = []
        for item in items:
            if prefix := self._prefix(item):
                terms.append(f"starts_with(cast(name as varchar), {literal(prefix)})")
            else:
                terms.append(f"cast(name as varchar) in ({', '.join(map(literal, self._names(item, option)))})")
        return f"({' or '.join(terms)})"

    def knows(self, item: str) -> bool:
        return bool(self._prefix(item) or self._named(item)[1])

    def _prefix(self, item: str) -> str | None:
        """For `column=*`, how the nodes spell its start."""
        [found] = self.runner.one("items/prefix", nodes=self.nodes, prefix=item[:-1]) if item.endswith("=*") else [None]
        return str(found) if found else None

    def _named(self, item: str) -> tuple[str, list[tuple[Any, ...]]]:
        """The item as the engine spells it, and the name and label of each node that it could mean."""
        if self.kind in ("real", "double") and re.fullmatch(r"-?\d+", item):
            [item] = self.runner.one("items/spelled", number=item)
        return item, self.runner.fetch("items/named", nodes=self.nodes, labels=self.labels, item=item)

    def _names(self, item: str, option: str) -> list[str]:
        """The node of that name, or else those with that label."""
        item, found = self._named(item)
        if not found:
            known = self.runner.fetch(
                "items/named", nodes=self.nodes, labels=self.labels, item=None, up_to=_MOST_NAMES_TO_SUGGEST_FROM
            )
            choices = [each for row in known for each in row if each]
            like = [each for each in choices if item.casefold() in each.casefold()]
            several = " For several items, repeat the option." * ("," in item)
            raise InputError(f"{flag(option)}: there is no item {item!r}. {nearest(item, like or choices)}{several}")
        if any(name == item for name, _ in found):
            return [item]
        if (
            len(found) > 1
            and (note := f"{item!r} is the label of {len(found):,} items, each counted by itself.")
            not in self.runner.notes
        ):
            self.runner.notes.append(note)
        return sorted(name for name, _ in found)

    def around(self, condition: str) -> "Dictionary":
        """The nodes of only those baskets that hold a node that meets the condition."""
        lines = self.runner.step(
            "items/lines_around", lines=self.lines, nodes=self.nodes, members=self.members, condition=condition
        )
        tally = self.runner.table("items/tally", lines=replace(self.lines, relation=lines))
        return replace(self, nodes=self.runner.step("items/nodes", tally=tally, members=self.members))


def read_dictionary(runner: Runner, source: Source, lines: Lines, spec: InputSpec) -> Dictionary:
    tally = runner.table("items/tally", lines=lines)
    line_count, item_count, keyless, empty = runner.one("items/totals", tally=tally)
    key, wholes = ("entity or time", "events") if lines.time else ("basket", "baskets")
    if keyless:
        runner.notes.append(f"Skipped {counted(keyless, 'row')} whose {key} is NULL.")
    if empty and not lines.attributes:
        runner.notes.append(f"Found {counted(empty, 'NULL or empty item')}; their {wholes} still count.")

    taxonomy = members = None
    if spec.hierarchy.taxonomy is not None:
        taxonomy = read_taxonomy(runner, source, lines.kind, tally, spec)
        members = runner.table("items/taxonomy_join", tally=tally, taxonomy=taxonomy)
        [lacking] = runner.one("items/taxonomy/lacking", tally=tally, taxonomy=taxonomy)
        if lacking:
            key = "The first of --levels" if spec.hierarchy.levels else "--child"
            runner.notes.append(
                f"The taxonomy lacks {lacking:,} of the {item_count:,} items, which have no ancestors."
                + f" {key} must name the column that holds the items." * (lacking == item_count)
            )
    nodes = runner.step("items/nodes", tally=tally, members=members)
    facts = read_facts(runner, source, lines, tally, spec)
    labels = facts.pop("label", None)
    kinship = {option: runner.table("items/kinship", facts=each, members=members) for option, each in facts.items()}
    kind = taxonomy.kind if taxonomy else lines.kind
    every_item = None if empty else nodes
    return Dictionary(
        runner, lines, nodes, kind, int(line_count), item_count, taxonomy, members, labels, every_item, kinship
    )
