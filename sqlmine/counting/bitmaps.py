"""Builds the items' bitmaps that counting starts from."""

from sqlmine.counting.occurrences import lookup, pair_limit
from sqlmine.counting.plans import BITS, Plan, is_sparse
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Step, Table
from sqlmine.items.baskets import Baskets


def vertical_bitmaps(runner: Runner, baskets: Baskets, plan: Plan, wanted: Table | None) -> Table:
    return _of_slots(runner, plan, _vertical_slots(runner, baskets, plan, wanted))


def projected_bitmaps(runner: Runner, baskets: Baskets, plan: Plan, wanted: Table) -> tuple[Table, Table | None]:
    """A bitmap for each space and item that is `wanted`; and, if the plan is traced, the basket of each slot."""
    ids, with_roots = baskets.ids, plan.traced or baskets.ids.absent
    partners, in_order = runner.one("counting/partner_counts", wanted=wanted)
    by_masks = plan.by_masks and partners <= BITS
    if by_masks and plan.by_test:
        columns = runner.table("counting/partner_columns", wanted=wanted, partners=partners, shortest=plan.shortest)
        masks = runner.step("counting/masks_by_test", baskets=baskets.table, columns=columns, partners=partners)
        return _of_masks(runner, plan, wanted, masks), None

    by_pair = lookup(runner, wanted, "pair", "space", "item", "address", "position", below=pair_limit(ids))
    found = plan.pairs and plan.pairs.occurrences
    if found and (found.sifted or found.long) and not with_roots:  # cheaper than listing the pairs again
        projection = runner.step("counting/projection", occurrences=found, wanted=by_pair)
        if by_masks:
            return _of_masks(runner, plan, wanted, runner.step("counting/masks_by_join", projection=projection)), None
        return _of_slots(runner, plan, runner.step("counting/slots_from_pairs", projection=projection)), None

    numbering = runner.table("counting/numbering", baskets=baskets.table, wanted=wanted, shortest=plan.shortest)
    sources = {"numbering": numbering, "baskets": baskets.table, "wanted": by_pair, "ids": ids}
    slots = [runner.step("counting/slots_from_baskets", in_order=in_order, with_roots=with_roots, **sources)]
    if ids.absent:  # no list holds an absent root, so its subtree is counted vertically
        slots.append(_vertical_slots(runner, baskets, plan, wanted))
    bitmaps = _of_slots(runner, plan, runner.union(slots))
    runner.drop([] if plan.traced else [numbering])
    return bitmaps, numbering if plan.traced else None


def _vertical_slots(runner: Runner, baskets: Baskets, plan: Plan, wanted: Table | None) -> Step:
    renumber = is_sparse(baskets) and not plan.traced
    return runner.step(
        "counting/vertical_slots", baskets=baskets, wanted=wanted, renumber=renumber, shortest=plan.shortest
    )


def _of_slots(runner: Runner, plan: Plan, slots: Relation) -> Table:
    return runner.table(
        "counting/item_bitmaps", words=runner.step("counting/words_of_slots", slots=slots), width=plan.words
    )


def _of_masks(runner: Runner, plan: Plan, wanted: Table, masks: Step) -> Table:
    runs = runner.table("counting/runs", masked=masks, shortest=plan.shortest)
    words = runner.step("counting/words_of_runs", runs=runs, wanted=wanted)
    return runner.table("counting/item_bitmaps", words=words, width=plan.words)
