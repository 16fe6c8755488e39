"""The commands whose rows are about baskets: `recommend` and `baskets`."""

from collections.abc import Sequence
from dataclasses import replace

from sqlmine.commands.call import Call, Outcome
from sqlmine.commands.stored_rules import apply_rules, inherit
from sqlmine.errors import InputError
from sqlmine.input.catalog import Catalog
from sqlmine.input.shapes import Lines
from sqlmine.input.stored import Stored
from sqlmine.mining.given import covers
from sqlmine.mining.measures import RULE_LISTS
from sqlmine.output.order import ascending, result_columns
from sqlmine.summary import Summary, counted

DEFAULT_OFFERS = 5


def recommend(call: Call) -> Outcome:
    applied = apply_rules(call)
    runner, labels = call.runner, applied.catalog.labels
    lists = [name for name in applied.stored.lists if name.startswith("antecedent")]
    stored_labels = "consequent_labels" in applied.stored.lists
    own = ["item", *["label"] * bool(labels or stored_labels), "rank", "confidence", "lift", *lists]
    offers = runner.table(
        "apply/offers",
        rules=applied.rules,
        members=applied.members,
        shown=lists,
        labels=labels,
        stored_labels=stored_labels,
    )
    rows = runner.view(
        "apply/recommendations",
        covers=covers(runner, applied.baskets, offers),
        offers=offers,
        baskets=applied.baskets.table,
        top=call.options.top or DEFAULT_OFFERS,
        shown=own,
    )
    return _outcome(applied.call, applied.catalog.lines, rows, own, applied.summary("recommendation"), ["rank"])


def baskets(call: Call) -> Outcome:
    stored = ranges = None
    if call.options.rules is not None:
        if call.options.given.keys() & {"bins", "merge"}:
            raise InputError("With --rules, the stored ranges are used, so --bins and --merge have no meaning.")
        call, stored, ranges = inherit(call)
    runner, options = call.runner, call.options
    if not ((options.antecedent or options.antecedent_absent) and (options.consequent or options.consequent_absent)):
        raise InputError("baskets needs a rule: --antecedent ITEM and --consequent ITEM.")
    catalog = call.read_catalog(ranges)
    tests = {
        side: [_condition(catalog, stored, item, side) for item in options.given.get(side, ())] for side in RULE_LISTS
    }
    tested = runner.table(
        "apply/tested", lines=catalog.lines.relation, nodes=catalog.nodes, members=catalog.members, tests=tests
    )
    rows = runner.filter(tested, "fires")
    fires, holds = runner.aggregate(rows, "count(*)", "count(case when holds then 1 end)")
    runner.notes.append(f"The rule holds in {counted(holds, 'basket')}, and fails in {fires - holds:,}.")
    return _outcome(call, catalog.lines, rows, ["holds"], Summary("row", tested.rows, catalog.item_count))


def _condition(catalog: Catalog, stored: Stored | None, item: str, option: str) -> str:
    """An item that the data lacks is a mistake, unless the stored rules know it: then it is in no basket."""
    try:
        return catalog.condition([item], option)
    except InputError:
        if not (stored and _is_in_rules(catalog, stored, item, option)):
            raise
    catalog.runner.notes.append(f"No basket of this data holds {item!r}.")
    return "false"


def _is_in_rules(catalog: Catalog, stored: Stored, item: str, option: str) -> bool:
    nodes = catalog.runner.view("apply/mentioned", rules=stored.source.relation, lists=stored.lists)
    try:
        replace(catalog, nodes=nodes, labels=None).condition([item], option)
    except InputError:
        return False
    return True


def _outcome(
    call: Call, lines: Lines, rows: str, own: Sequence[str], summary: Summary, then: Sequence[str] = ()
) -> Outcome:
    users = lines.group_columns + lines.basket_columns
    columns = result_columns(users, own)
    view = call.runner.view("result/columns", rows=rows, columns=columns, groups=lines.groups)
    return Outcome(view, ", ".join(ascending([*dict(users), *then])), summary, call.metadata(summary))
