"""Picks the way to count from the data's statistics."""

from sqlmine.mining.baskets import Baskets
from sqlmine.mining.bitmaps import BITS, USUAL_WORDS, Plan, vertical_words
from sqlmine.mining.pairs import Pairs
from sqlmine.runner import Relation, Runner

# The cost of one row of each kind of work, in nanoseconds of processor time. Only their ratios matter.
_LINE, _BITMAP_ROW, _OCCURRENCE, _SLOT = 120, 200, 25, 250
_BYTES_A_SLOT = 40
_ROW_BITS = BITS * USUAL_WORDS


def choose_plan(
    runner: Runner,
    baskets: Baskets,
    itemsets: Relation,
    method: str,
    pairs: Pairs | None = None,
    *,
    level_3: bool = False,
) -> Plan:
    """The cheaper kind of bitmap for these itemsets, unless `method` names a way. `pairs` must cover their pairs.

    With `level_3`, they are that level's candidates, and nothing shorter will be counted.
    """
    if method == "scan":
        return Plan(method)
    workload = runner.one(
        "counting/workload",
        itemsets=itemsets,
        items=baskets.items,
        pairs=pairs and pairs.counts,
        floor=baskets.lowest_count,
    )
    number, root_count, slots = (float(each or 0) for each in workload)
    basket_count = baskets.total / max(baskets.groups.rows, 1)
    shortest = 3 if level_3 and not runner.shared["absent"] else 1
    if method == "auto" and level_3 and number * root_count < baskets.line_count * runner.engine.tests_a_line:
        return Plan("scan")
    if method == "auto":
        vertical = baskets.line_count * _LINE + number * min(basket_count / _ROW_BITS, root_count) * _BITMAP_ROW
        occurrences = pairs.occurrences.size if pairs else baskets.pair_count
        projected = occurrences * _OCCURRENCE + slots * _SLOT + number * max(root_count / _ROW_BITS, 1) * _BITMAP_ROW
        method = "projected" if projected < vertical else "vertical"
    if method == "projected":
        words = next((each for each in (1, 2, 4) if root_count <= each * BITS), USUAL_WORDS)
        memory = slots * _BYTES_A_SLOT + number * root_count / 8
        return Plan(method, words, int(memory), shortest, occurrences=pairs.occurrences if pairs else None)
    memory = int(number * basket_count / 8)
    if root_count < basket_count / _ROW_BITS or basket_count <= BITS:  # a longer row would be mostly zeros
        return Plan(method, 1, memory, shortest)
    if root_count < basket_count / BITS:
        return Plan(method, USUAL_WORDS, memory, shortest)
    return Plan(method, vertical_words(baskets), memory, shortest, bitmaps=pairs.bitmaps if pairs else None)
