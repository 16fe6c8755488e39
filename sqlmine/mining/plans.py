"""Picks the way to count from the data's statistics."""

import math

from sqlmine.mining.baskets import Baskets
from sqlmine.mining.bitmaps import BITS, USUAL_WORDS, Plan, is_sparse, vertical_words
from sqlmine.mining.pairs import Pairs
from sqlmine.runner import Relation, Runner

# The cost of one row of each kind of work, in nanoseconds of processor time. Only their ratios matter.
_LINE, _BITMAP_ROW, _OCCURRENCE, _SLOT, _TEST = 120, 150, 25, 150, 10
_PLANNING_A_TEST = 1_000_000
_FILLED_IF_SPARSE = 0.5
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
    number, root_count, slots, partners, tests = (float(each or 0) for each in workload)
    basket_count, line_count = baskets.mean_total, baskets.line_count
    if method == "auto" and level_3 and number * root_count < line_count * runner.engine.tests_a_line:
        return Plan("scan")
    absent = runner.shared["absent"]
    shortest = 3 if level_3 and not absent else 1
    by_pairs = (pairs.occurrences.size if pairs else baskets.pair_count) * _OCCURRENCE + slots * _SLOT
    list_length = 2 * baskets.pair_count / max(line_count, 1)  # a test searches the list, if the signature is full
    by_tests = (line_count + tests) * (_TEST + list_length) + partners * _PLANNING_A_TEST
    by_tests = by_tests if partners <= BITS and not absent else math.inf
    vertical_memory = int(number * basket_count / 8)
    if method == "auto":
        rows = min(basket_count / _ROW_BITS, root_count) * (_FILLED_IF_SPARSE if is_sparse(runner, baskets) else 1)
        batches = max(math.ceil(vertical_memory / runner.engine.memory), 1)  # each goes through all lines again
        vertical = batches * line_count * _LINE + number * rows * _BITMAP_ROW
        projected = min(by_pairs, by_tests) + number * max(root_count / _ROW_BITS, 1) * _BITMAP_ROW
        method = "projected" if projected < vertical else "vertical"
    if method == "projected":
        words = next((each for each in (1, 2, 4) if root_count <= each * BITS), USUAL_WORDS)
        memory = int(slots * _BYTES_A_SLOT + number * root_count / 8)
        return Plan(
            method, words, memory, shortest, by_tests < by_pairs, occurrences=pairs.occurrences if pairs else None
        )
    if root_count < basket_count / _ROW_BITS or basket_count <= BITS:  # a longer row would be mostly zeros
        return Plan(method, 1, vertical_memory, shortest)
    if root_count < basket_count / BITS:
        return Plan(method, USUAL_WORDS, vertical_memory, shortest)
    return Plan(method, vertical_words(baskets), vertical_memory, shortest, bitmaps=pairs.bitmaps if pairs else None)
