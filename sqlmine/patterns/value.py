"""What a pattern is worth: the sum of --value over its lines, and over its baskets."""

from sqlmine.db.steps import Relation
from sqlmine.items.dictionary import Dictionary
from sqlmine.model.kinds import VALUES
from sqlmine.search.itemsets import Found

_SUM_TYPES = {"integer": "bigint", "real": "double", "double": "double"}  # a decimal keeps its scale


def add_values(dictionary: Dictionary, found: Found, patterns: Relation) -> Relation:
    runner, lines, baskets = dictionary.runner, dictionary.lines, found.counter.baskets
    sum_type = _SUM_TYPES.get(lines.value_kind or "")
    sets = runner.table("patterns/valued_sets", itemsets=found.itemsets, patterns=patterns)
    held = runner.keep(found.counter.baskets_of(sets))
    amounts = runner.table(
        "patterns/amounts", lines=lines, baskets=baskets.table, held=held, floating=sum_type == "double"
    )
    values = runner.table(
        "patterns/values",
        amounts=amounts,
        codes=baskets.codes,
        held=held,
        sets=sets,
        shared_lines=bool(dictionary.taxonomy),
        type=sum_type,
    )
    return runner.step("patterns/with_columns", patterns=patterns, added=values, columns=VALUES, on=["key"])
