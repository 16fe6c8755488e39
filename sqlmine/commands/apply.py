"""The commands that put stored rules to work: `recommend`, `evaluate` and `baskets`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmine.commands.call import Call, Outcome
from sqlmine.engines.base import NUMBERS
from sqlmine.errors import InputError
from sqlmine.input.catalog import Catalog, read_catalog
from sqlmine.input.ranges import Range
from sqlmine.input.shapes import Lines
from sqlmine.input.sources import as_is, as_text
from sqlmine.input.stored import Stored, open_stored
from sqlmine.mining import measures
from sqlmine.mining.baskets import Baskets, Coding, code_baskets
from sqlmine.mining.given import count_given, covers
from sqlmine.options import OPTIONS, SHAPES
from sqlmine.output.order import ascending, best_first, result_columns
from sqlmine.runner import Table
from sqlmine.summary import Summary, counted

DEFAULT_OFFERS = 5
RULE_SHAPE = "antecedent consequent count support confidence lift"
_LISTS = ("antecedent", "consequent", "antecedent_absent", "consequent_absent")
_TAXONOMY = ("taxonomy", "levels", "child", "parent")
_SHAPE = (*SHAPES, "basket", "separator", "present")
_PREVIOUS = ("count", "support", "confidence", "lift")


@dataclass(frozen=True)
class _Applied:
    """Stored rules beside new data. `members` has a row for each item of each rule: rule_id, grp, side, name and id."""

    call: Call
    stored: Stored
    catalog: Catalog
    baskets: Baskets
    rules: Table
    members: Table

    def summary(self, noun: str) -> Summary:
        return Summary(noun, self.baskets.total, self.catalog.item_count)


def _inherit(call: Call) -> tuple[Call, Stored, list[Range]]:
    """The rules, and the call with the groups and taxonomy that they were mined with; their shape, if it has none."""
    options = call.options
    if options.rules is None:
        raise InputError(f"{options.command} needs --rules: a table stored with --into, or a file saved with --output.")
    stored = open_stored(call.runner, options.rules, [RULE_SHAPE])
    mined_with = stored.metadata.get("options", {})
    names = [] if options.given.keys() & SHAPES else [name for name in _SHAPE if name not in options.given]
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


def _apply(call: Call, *, absent: bool) -> _Applied:
    call, stored, ranges = _inherit(call)
    runner = call.runner
    lists = [name for name in _LISTS if name in stored.names]
    runner.shared |= {"absent": absent or len(lists) > 2, "seed": 0}
    source, lines = call.read_lines(ranges)
    kinds = {lines.kind, stored.source.column("antecedent", "rules").element}
    by_text = "text" in kinds or not (len(kinds) == 1 or kinds <= set(NUMBERS))
    if by_text and lines.kind != "text":
        lines = _with_text_items(call, lines)
    catalog = read_catalog(runner, source, lines, call.options)
    groups = [(stored.source.column(name, "rules"), ours) for name, ours in zip(stored.by, lines.by, strict=True)]
    matches = {
        f"group_{number}": (as_is(theirs), theirs.kind == ours.kind or {theirs.kind, ours.kind} <= set(NUMBERS))
        for number, (theirs, ours) in enumerate(groups, 1)
    }
    rules = runner.table("apply/rules", stored=stored.source.relation, groups=lines.groups, matches=matches)
    named = runner.table("apply/named_members", rules=rules, lists=lists, by_text=by_text or catalog.kind == "text")
    nodes = runner.table("apply/nodes", members=named, nodes=catalog.nodes)
    _check_unseen(call, stored, nodes)
    baskets = code_baskets(runner, replace(catalog, nodes=nodes, taxonomy=None), Coding(min_count=0, keep_keys=absent))
    members = runner.table("apply/members", members=named, items=baskets.items)
    return _Applied(call, stored, catalog, baskets, rules, members)


def _with_text_items(call: Call, lines: Lines) -> Lines:
    columns = {each.name: each.name for each in call.runner.columns(lines.relation)} | {"item": as_text("item")}
    return replace(
        lines, kind="text", relation=call.runner.view("shape/columns", source=lines.relation, columns=columns)
    )


def _check_unseen(call: Call, stored: Stored, nodes: Table) -> None:
    """Items that the data lacks are usual, unless they are ranges or ancestors whose definition was lost."""
    unseen, example, a_range, an_ancestor = call.runner.one("apply/unseen", nodes=nodes)
    if not stored.metadata and a_range and call.options.attributes:
        raise InputError(
            f"The rules hold ranges such as {a_range!r}, but the edges of their bins are missing. "
            "Use rules stored with --into, or saved as .parquet."
        )
    if not stored.metadata and an_ancestor and call.options.taxonomy is None and not call.options.attributes:
        raise InputError(f"The rules hold {an_ancestor!r}, but its taxonomy is missing. Give --taxonomy and --levels.")
    if unseen:
        lost = " If they were mined with a taxonomy, give it again." * (
            not stored.metadata and call.options.taxonomy is None
        )
        call.runner.notes.append(
            f"The rules hold {counted(unseen, 'item')} that this data lacks, such as {example!r}.{lost}"
        )


def _by_basket(
    call: Call, lines: Lines, rows: str, own: Sequence[str], summary: Summary, then: Sequence[str] = ()
) -> Outcome:
    users = lines.group_columns + lines.basket_columns
    columns = result_columns(users, own)
    view = call.runner.view("result/columns", rows=rows, columns=columns, groups=lines.groups)
    return Outcome(view, ", ".join(ascending([*dict(users), *then])), summary, call.metadata(summary))


def evaluate(call: Call) -> Outcome:
    wanted = measures.wanted(call.options)
    applied = _apply(call, absent=False)
    runner, stored, baskets = call.runner, applied.stored, applied.baskets
    if call.options.label:
        raise InputError("evaluate keeps the labels that the rules were stored with, so --label has no meaning.")
    sets = runner.table("apply/rule_sets", members=applied.members)
    counts = runner.union(count_given(runner, baskets, sets))
    kept = [
        name
        for name in stored.names
        if name in stored.by
        or name.startswith(("antecedent", "consequent"))
        and stored.source.column(name, "rules").kind == "list"
    ]
    carried = {f"kept_{number}": name for number, name in enumerate(kept)} | {
        f"previous_{name}": name for name in _PREVIOUS
    }
    recounted = runner.table(
        "apply/recounted", rules=applied.rules, sets=sets, counts=counts, groups=baskets.groups, carried=carried
    )
    columns = {name: f"found.kept_{number}" for number, name in enumerate(kept)}
    columns |= {name: f"found.{name}" for name in [*wanted.shown, *(f"previous_{name}" for name in _PREVIOUS)]}
    rows = runner.view(
        "result/columns", rows=measures.measure_rules(runner, recounted, wanted.used), columns=columns, groups=None
    )
    summary = applied.summary("rule")
    metadata = applied.call.metadata(summary, applied.catalog.lines.ranges, kind="rules")
    return Outcome(rows, best_first(kept, "lift", True, stored.by), summary, metadata)


def recommend(call: Call) -> Outcome:
    applied = _apply(call, absent=True)
    runner, catalog = call.runner, applied.catalog
    shown = [name for name in ("antecedent", "antecedent_absent", "antecedent_labels") if name in applied.stored.names]
    offers = runner.table(
        "apply/offers", rules=applied.rules, members=applied.members, shown=shown, labels=catalog.labels
    )
    rows = runner.view(
        "apply/recommendations",
        covers=covers(runner, applied.baskets, offers),
        offers=offers,
        baskets=applied.baskets.table,
        top=call.options.top or DEFAULT_OFFERS,
        shown=(own := ["item", *["label"] * bool(catalog.labels), "rank", "confidence", "lift", *shown]),
    )
    return _by_basket(applied.call, catalog.lines, rows, own, applied.summary("recommendation"), ["rank"])


def baskets(call: Call) -> Outcome:
    ranges = None
    if call.options.rules is not None:
        if call.options.given.keys() & {"bins", "merge"}:
            raise InputError("With --rules, the stored ranges are used, so --bins and --merge have no meaning.")
        call, _, ranges = _inherit(call)
    options = call.options
    if not ((options.antecedent or options.antecedent_absent) and (options.consequent or options.consequent_absent)):
        raise InputError("baskets needs a rule: --antecedent ITEM and --consequent ITEM.")
    catalog = call.read_catalog(ranges)
    tests = {side: [catalog.condition([item], side) for item in options.given.get(side, ())] for side in _LISTS}
    tested = call.runner.table(
        "apply/tested", lines=catalog.lines.relation, nodes=catalog.nodes, members=catalog.members, tests=tests
    )
    summary = Summary("basket", tested.rows, catalog.item_count)
    return _by_basket(call, catalog.lines, call.runner.filter(tested, "fires"), ["holds"], summary)
