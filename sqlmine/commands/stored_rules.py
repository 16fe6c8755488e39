"""Brings stored rules and new data together, for the commands that take --rules."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlmine.commands.call import Call
from sqlmine.commands.options import OPTIONS
from sqlmine.counting import Counter
from sqlmine.db.engine import NUMBERS, Column, Kind
from sqlmine.db.quoting import as_text, quote
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Table
from sqlmine.db.templates import macro
from sqlmine.items.baskets import Coding, code_baskets
from sqlmine.items.dictionary import Dictionary, read_dictionary
from sqlmine.items.ranges import Range
from sqlmine.items.shapes import Lines, numbered
from sqlmine.model.errors import InputError
from sqlmine.model.kinds import BASKETS, RECOUNTED, RULES
from sqlmine.model.specs import SHAPES, Method
from sqlmine.model.summary import Summary
from sqlmine.model.words import counted
from sqlmine.results.stored import KEPT_MEASURES, Stored, open_stored
from sqlmine.sources.local import rules_encoding
from sqlmine.sources.source import Source

_TAXONOMY = ("taxonomy", "levels", "child", "parent")
_SHAPE = (*SHAPES, "basket", "separator", "present")


class Reading(NamedTuple):
    """Data that was read for stored rules. Items of two kinds are matched as `items_as`."""

    call: Call
    stored: Stored
    source: Source
    lines: Lines
    items_as: Kind | None


@dataclass(frozen=True)
class Applied:
    """`rules` has rule_id, grp, the stored groups as group_1 … group_n, the stored lists, and the kept measures.

    `members` has a row for each item of each rule: rule_id, grp, is_antecedent, is_absent, item, name and id.
    """

    call: Call
    stored: Stored
    dictionary: Dictionary
    counter: Counter
    rules: Table
    members: Table

    def summary(self) -> Summary:
        return Summary(self.call.kind.noun, self.counter.baskets.total, self.dictionary.item_count)


def inherit(call: Call) -> tuple[Call, Stored, list[Range]]:
    """The rules, and the call with the groups and taxonomy that they were mined with; their shape, if it has none."""
    options, spec = call.options, call.input
    if "rules" not in options.given:
        raise InputError(f"{options.command} needs --rules: a table stored with --into, or a file saved with --output.")
    stored = open_stored(call.runner, options.given["rules"], [RULES], rules_encoding(call.database, spec))
    mined_with = stored.metadata.get("options", {})
    names = [] if spec.shape else [name for name in _SHAPE if name not in options.given]
    if call.kind is RECOUNTED and "weight" in mined_with and "weight" not in options.given:
        if spec.shape:
            call.runner.notes.append("The rules were mined with --weight, but here each basket counts once.")
        else:
            names.append("weight")
    if call.kind is BASKETS and not spec.labelling.label and mined_with.get("labels", "") is not None:
        names += ["label", "labels"]  # so that an ITEM may be a label that the rules show
    if "taxonomy" in mined_with and spec.hierarchy.taxonomy is None:
        if mined_with["taxonomy"] is None:
            raise InputError("The rules were mined with a taxonomy from a data frame. Give it again with --taxonomy.")
        names += _TAXONOMY
    if spec.shape.by and len(spec.shape.by) != len(stored.by):
        raise InputError(
            f"--by must name a column for each of the rules' groups: {', '.join(stored.by) or 'they have none'}."
        )
    if isinstance(label := mined_with.get("label"), str):  # the first release stored one name, commas and all
        mined_with = mined_with | {"label": [label]}
    inherited = {name: OPTIONS[name].read(mined_with[name]) for name in names if name in mined_with}
    ranges = [Range.from_json(each) for each in stored.metadata.get("ranges", [])]
    return call.changed(by=spec.shape.by or tuple(stored.by) or None, **inherited), stored, ranges


def read_for_rules(call: Call) -> Reading:
    given = call.options.given
    call, stored, ranges = inherit(call)
    try:
        source, lines = call.read_lines(ranges)
    except InputError as error:
        if "weight" in given or "--weight" not in str(error):
            raise
        advice = "The rules were mined with --weight. If each basket of this data counts once, give --weight 1."
        raise InputError(f"{error}\n{advice}") from None
    items_as = _matched_as(stored.source.column("antecedent", "rules").element, lines.kind)
    return Reading(call, stored, source, _with_items_as(call.runner, lines, items_as) if items_as else lines, items_as)


def apply_rules(reading: Reading) -> Applied:
    """Code the data's baskets with the rules' items."""
    call, stored, source, lines, items_as = reading
    runner, offering = call.runner, call.kind is not RECOUNTED
    sides = [name for name in RULES.item_lists if name in stored.names]
    dictionary = read_dictionary(runner, source, lines, call.input)
    rules = _in_groups(runner, stored, lines)
    name = as_text("item") if dictionary.kind == "text" else _as_double("item") if items_as else "item"
    named = runner.table("commands/apply/named_members", rules=rules, lists=sides, name=name)
    if source.is_file and dictionary.kind == "text":
        named = runner.table("commands/apply/plain_spaces", members=named, nodes=dictionary.nodes)
    nodes = runner.table("commands/apply/nodes", members=named, nodes=dictionary.nodes)
    _check_unseen(call, stored, nodes)
    coding = Coding(min_count=0, absent=offering or len(sides) > 2, keeps_columns=offering)  # an offer's item is absent
    baskets = code_baskets(runner, replace(dictionary, nodes=nodes, taxonomy=None), coding)
    members = runner.table("commands/apply/members", members=named, items=baskets.items, ids=baskets.ids)
    return Applied(call, stored, dictionary, Counter(runner, baskets, Method()), rules, members)


def _in_groups(runner: Runner, stored: Stored, lines: Lines) -> Table:
    groups = stored.source.pick(stored.by, "rules")
    columns = numbered("group", groups) | {name: quote(name) for name in [*stored.lists, *KEPT_MEASURES]}
    matched_as = [_group_matched_as(theirs, ours) for theirs, ours in zip(groups, lines.by, strict=True)]
    renamed = runner.select(stored.source.relation, columns)
    return runner.table("commands/apply/rules", stored=renamed, lines=lines, matched_as=matched_as)


def _matched_as(stored: Kind | None, data: Kind) -> Kind | None:
    """The kind that both are brought to, if they cannot be compared as they are. A saved file loses some types."""
    kinds = {stored, data}
    if "decimal" in kinds and kinds & {"real", "double"}:
        return "double"
    return None if stored == data or kinds <= set(NUMBERS) else "text"


def _group_matched_as(stored: Column, data: Column) -> Kind | None:
    """Groups that were saved as text are read back as the data's kind."""
    if data.kind == "list" and stored.kind == "text":
        raise InputError(
            f"The groups in {data.name!r} are lists, which a CSV file loses, as does --flat. "
            "Save the rules as .parquet, without --flat."
        )
    kind = _matched_as(stored.kind, data.kind)
    return (stored.kind if data.kind == "text" else data.kind) if kind == "text" else kind


def _as_double(value: str) -> str:
    return macro("commands/apply/macros", "as_double", value=value)


def _with_items_as(runner: Runner, lines: Lines, kind: Kind) -> Lines:
    columns = {each.name: each.name for each in runner.columns(lines.relation)}
    text = as_text(runner.macro("items/bins/macros", "category", cell="item", kind=lines.kind))
    columns["item"] = text if kind == "text" else _as_double("item")
    relation = runner.select(lines.relation, columns)
    return replace(lines, kind=kind, relation=relation)


def _check_unseen(call: Call, stored: Stored, nodes: Table) -> None:
    """Items that the data lacks are usual, unless they are ranges or ancestors whose definition was lost."""
    attributes = call.input.shape.attributes
    unseen, example, a_range, an_ancestor = call.runner.one("commands/apply/unseen", nodes=nodes)
    lost_taxonomy = not stored.metadata and call.input.hierarchy.taxonomy is None
    if a_range and attributes and not stored.metadata:
        raise InputError(
            f"The rules hold ranges such as {a_range!r}, but the edges of their bins are missing. "
            "Use rules stored with --into, or saved as .parquet or .xlsx."
        )
    if an_ancestor and lost_taxonomy and not attributes:
        raise InputError(f"The rules hold {an_ancestor!r}, but its taxonomy is missing. Give --taxonomy and --levels.")
    if unseen and not call.runner.aggregate(nodes, "max(lines)")[0]:
        call.runner.notes.append(
            f"None of the rules' items, such as {example!r}, is in this data. Check the shape and --where."
        )
    elif unseen and (lost_taxonomy or call.kind is RECOUNTED):
        advice = " If they were mined with a taxonomy, give it again." * lost_taxonomy
        call.runner.notes.append(
            f"This data lacks {counted(unseen, 'item')} of the rules, such as {example!r}.{advice}"
        )
