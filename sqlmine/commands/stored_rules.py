"""Brings stored rules and new data together, for `evaluate`, `recommend` and `baskets`."""

from dataclasses import dataclass, replace

from sqlmine.commands.call import Call
from sqlmine.engines.base import NUMBERS, Column, Kind
from sqlmine.errors import InputError
from sqlmine.input.catalog import Catalog, read_catalog
from sqlmine.input.local import rules_encoding
from sqlmine.input.ranges import Range
from sqlmine.input.shapes import Lines
from sqlmine.input.sources import as_is, as_text
from sqlmine.input.stored import RULE_SHAPE, Stored, open_stored
from sqlmine.mining.baskets import Baskets, Coding, code_baskets
from sqlmine.mining.measures import RULE_LISTS
from sqlmine.options import OPTIONS, SHAPES
from sqlmine.quoting import quote
from sqlmine.runner import Table
from sqlmine.summary import Summary, counted
from sqlmine.templates import macro

KEPT_MEASURES = ("count", "support", "confidence", "lift")
_TAXONOMY = ("taxonomy", "levels", "child", "parent")
_SHAPE = (*SHAPES, "basket", "separator", "present")


@dataclass(frozen=True)
class Applied:
    """`rules` has rule_id, grp, the stored groups as group_1 … group_n, the stored lists, and the kept measures.

    `members` has a row for each item of each rule: rule_id, grp, is_antecedent, is_absent, item and id.
    """

    call: Call
    stored: Stored
    catalog: Catalog
    baskets: Baskets
    rules: Table
    members: Table

    def summary(self, noun: str) -> Summary:
        return Summary(noun, self.baskets.total, self.catalog.item_count)


def inherit(call: Call) -> tuple[Call, Stored, list[Range]]:
    """The rules, and the call with the groups and taxonomy that they were mined with; their shape, if it has none."""
    options = call.options
    if options.rules is None:
        raise InputError(f"{options.command} needs --rules: a table stored with --into, or a file saved with --output.")
    stored = open_stored(call.runner, options.rules, [RULE_SHAPE], rules_encoding(call.database, options))
    mined_with = stored.metadata.get("options", {})
    names = [] if options.given.keys() & SHAPES else [name for name in _SHAPE if name not in options.given]
    if options.command == "baskets" and not options.label and mined_with.get("labels", "") is not None:
        names += ["label", "labels"]  # so that an ITEM may be a label that the rules show
    if "taxonomy" in mined_with and options.taxonomy is None:
        if mined_with["taxonomy"] is None:
            raise InputError("The rules were mined with a taxonomy from a data frame. Give it again with --taxonomy.")
        names += _TAXONOMY
    if options.by and len(options.by) != len(stored.by):
        raise InputError(
            f"--by must name a column for each of the rules' groups: {', '.join(stored.by) or 'they have none'}."
        )
    inherited = {name: OPTIONS[name].read(mined_with[name]) for name in names if name in mined_with}
    ranges = [Range.from_json(each) for each in stored.metadata.get("ranges", [])]
    return call.changed(by=options.by or tuple(stored.by) or None, **inherited), stored, ranges


def apply_rules(call: Call) -> Applied:
    """Code the data's baskets with the rules' items."""
    call, stored, ranges = inherit(call)
    runner, offering = call.runner, call.options.command == "recommend"
    sides = [name for name in RULE_LISTS if name in stored.names]
    runner.shared["absent"] = offering or len(sides) > 2  # an offer is made where its item is absent
    source, lines = call.read_lines(ranges)
    items_as = _matched_as(stored.source.column("antecedent", "rules").element, lines.kind)
    item_text = macro("apply/macros", "key", value="item", kind="timestamp") if lines.kind == "timestamp" else "item"
    if items_as:
        lines = _with_items_as(call, lines, items_as)
    catalog = read_catalog(runner, source, lines, call.options)
    groups = stored.source.pick(stored.by, "rules")
    columns = {f"group_{number}": as_is(column) for number, column in enumerate(groups, 1)}
    columns |= {name: quote(name) for name in [*stored.lists, *KEPT_MEASURES]}
    renamed = runner.view("shape/columns", source=stored.source.relation, columns=columns)
    matched_as = [_group_matched_as(theirs, ours) for theirs, ours in zip(groups, lines.by, strict=True)]
    rules = runner.table("apply/rules", stored=renamed, groups=lines.groups, matched_as=matched_as)
    name = as_text(item_text) if catalog.kind == "text" else _as_double("item") if items_as else "item"
    named = runner.table("apply/named_members", rules=rules, lists=sides, name=name)
    if source.is_file and catalog.kind == "text":
        named = runner.table("apply/plain_spaces", members=named, nodes=catalog.nodes)
    nodes = runner.table("apply/nodes", members=named, nodes=catalog.nodes)
    _check_unseen(call, stored, nodes)
    coding = Coding(min_count=0, keep_keys=offering)
    baskets = code_baskets(runner, replace(catalog, nodes=nodes, taxonomy=None), coding)
    members = runner.table("apply/members", members=named, items=baskets.items)
    return Applied(call, stored, catalog, baskets, rules, members)


def _matched_as(stored: Kind | None, data: Kind) -> Kind | None:
    """The kind that both are brought to, if they cannot be compared as they are. A saved file loses some types."""
    kinds = {stored, data}
    if "decimal" in kinds and kinds & {"real", "double"}:
        return "double"
    return None if stored == data or kinds <= set(NUMBERS) else "text"


def _group_matched_as(stored: Column, data: Column) -> Kind | None:
    """Groups that were saved as text are read back as the data's kind."""
    if data.kind == "list" and stored.kind == "text":
        raise InputError(f"The groups in {data.name!r} are lists, which a CSV file loses. Save the rules as .parquet.")
    kind = _matched_as(stored.kind, data.kind)
    return (stored.kind if data.kind == "text" else data.kind) if kind == "text" else kind


def _as_double(value: str) -> str:
    return macro("apply/macros", "as_double", value=value)


def _with_items_as(call: Call, lines: Lines, kind: Kind) -> Lines:
    columns = {each.name: each.name for each in call.runner.columns(lines.relation)}
    text = as_text(macro("bins/macros", "category", cell="item", kind=lines.kind))
    columns["item"] = text if kind == "text" else _as_double("item")
    relation = call.runner.view("shape/columns", source=lines.relation, columns=columns)
    return replace(lines, kind=kind, relation=relation)


def _check_unseen(call: Call, stored: Stored, nodes: Table) -> None:
    """Items that the data lacks are usual, unless they are ranges or ancestors whose definition was lost."""
    options = call.options
    unseen, example, a_range, an_ancestor = call.runner.one("apply/unseen", nodes=nodes)
    lost_taxonomy = not stored.metadata and options.taxonomy is None
    if a_range and options.attributes and not stored.metadata:
        raise InputError(
            f"The rules hold ranges such as {a_range!r}, but the edges of their bins are missing. "
            "Use rules stored with --into, or saved as .parquet."
        )
    if an_ancestor and lost_taxonomy and not options.attributes:
        raise InputError(f"The rules hold {an_ancestor!r}, but its taxonomy is missing. Give --taxonomy and --levels.")
    if unseen and not call.runner.aggregate(nodes, "max(lines)")[0]:
        call.runner.notes.append(
            f"None of the rules' items, such as {example!r}, is in this data. Check the shape and --where."
        )
    elif unseen and (lost_taxonomy or options.command == "evaluate"):
        advice = " If they were mined with a taxonomy, give it again." * lost_taxonomy
        call.runner.notes.append(
            f"This data lacks {counted(unseen, 'item')} of the rules, such as {example!r}.{advice}"
        )
