"""Builds the items' bitmaps that counting starts from."""

from dataclasses import dataclass, replace

from sqlmine.counting.plans import Plan, Workload
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Step, Table
from sqlmine.items.baskets import Baskets, Ids

_MOST_TO_LOOK_UP = 2_000_000


@dataclass(frozen=True)
class Layout:
    """What a template must know of the bitmaps."""

    ids: Ids
    width: int
    planes: int
    projected: bool = False
    planes_given: bool = False


@dataclass(frozen=True)
class ItemBitmaps:
    """`table` has address, chunk and bits. `numbering` leads from a projected slot back to its basket."""

    table: Table
    layout: Layout
    numbering: Table | None = None


def pair_limit(ids: Ids) -> int:
    """Every pair's number is below this; see sql/counting/pairs/macros.sql."""
    return max(ids.limit**2 // 2, 1)


def lookup(runner: Runner, relation: Relation, key: str, *columns: str, below: int) -> Step:
    """A small table's rows with a key, which is at least 0 and less than `below`, as the side of a join to hash."""
    return runner.step("counting/lookup", relation=relation, key=key, columns=columns, below=below)


def by_key(runner: Runner, itemsets: Relation, at_most: int, *columns: str) -> Relation:
    """Itemsets that will be looked up by key. A lookup cannot spill to disk, so very many are left as they are."""
    return lookup(runner, itemsets, "key", *columns, below=2**64) if at_most <= _MOST_TO_LOOK_UP else itemsets


def of_every_item(runner: Runner, baskets: Baskets, width: int) -> ItemBitmaps:
    """Vertical bitmaps."""
    layout = Layout(replace(baskets.ids, absent=False), width, (baskets.heaviest or 1).bit_length())
    return _packed(runner, layout, _vertical_slots(runner, baskets, layout, Plan("vertical"), None))


def of_partners(runner: Runner, baskets: Baskets, plan: Plan, partners: Relation, work: Workload) -> ItemBitmaps:
    """The bitmaps of each root's partners. A root's own is there too, if it must be complemented or traced."""
    layout = Layout(baskets.ids, plan.width, plan.planes, plan.route != "vertical", plan.planes_given)
    with_roots = plan.traced or baskets.ids.absent or not layout.projected
    wanted = runner.table("counting/wanted", partners=partners, with_roots=with_roots, layout=layout)
    if plan.route == "vertical":
        return _packed(runner, layout, _vertical_slots(runner, baskets, layout, plan, wanted))
    if plan.route == "masks":
        return _by_masks(runner, baskets, layout, plan, wanted, work.rare_partners)

    given = {
        "baskets": runner.spread(baskets.table, "basket", baskets.rows),
        "shortest": plan.shortest,
        "layout": layout,
    }
    numbering = runner.table("counting/numbering", wanted=wanted, **given)
    by_pair = lookup(runner, wanted, "pair", "address", below=pair_limit(baskets.ids))
    how = {"in_order": work.in_order and not baskets.ids.absent, "with_roots": with_roots, "ids": baskets.ids}
    slots = [
        runner.step("counting/slots_from_baskets", numbering=numbering, wanted=by_pair, baskets=baskets.table, **how)
    ]
    if baskets.ids.absent:  # no list holds an absent root, so its subtree is counted vertically
        slots.append(_vertical_slots(runner, baskets, layout, plan, wanted))
    bitmaps = _packed(runner, layout, runner.union(slots))
    runner.drop([] if plan.traced else [numbering])
    return replace(bitmaps, numbering=numbering if plan.traced else None)


def _by_masks(
    runner: Runner, baskets: Baskets, layout: Layout, plan: Plan, wanted: Table, partners: int
) -> ItemBitmaps:
    bits = runner.table("counting/partner_bits", wanted=wanted, items=baskets.items)
    columns = runner.table("counting/partner_columns", bits=bits, partners=partners)
    spread = replace(baskets, table=runner.spread(baskets.table, "basket", baskets.rows))
    masks = runner.table(
        "counting/masks_by_test", baskets=spread, columns=columns, partners=partners, shortest=plan.shortest
    )
    layout = replace(layout, planes=max(runner.aggregate(masks, "max(weight)")[0] or 1, 2).bit_length())
    slots = runner.step("counting/slots_from_masks", masks=masks, bits=bits, layout=layout, shortest=plan.shortest)
    bitmaps = _packed(runner, layout, slots)
    runner.drop([masks])
    return bitmaps


def _vertical_slots(runner: Runner, baskets: Baskets, layout: Layout, plan: Plan, wanted: Table | None) -> Step:
    """Where chunks may be empty, baskets that are alike become neighbours, so that more of them are."""
    order = "grp, commons" if plan.sparse and not plan.traced else "basket" if layout.planes > 1 else None
    return runner.step(
        "counting/vertical_slots",
        baskets=baskets.table,
        layout=layout,
        wanted=wanted,
        order=order,
        shortest=plan.shortest,
    )


def _packed(runner: Runner, layout: Layout, slots: Relation) -> ItemBitmaps:
    return ItemBitmaps(runner.table("counting/item_bitmaps", slots=slots, layout=layout), layout)
