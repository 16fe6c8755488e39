"""What the baskets behind a pattern say of it: what it is worth, and how many entities they belong to."""

from sqlmine.db.steps import Relation
from sqlmine.items.dictionary import Dictionary
from sqlmine.model.kinds import VALUES
from sqlmine.search.itemsets import Found

_SUM_TYPES = {"integer": "bigint", "real": "double", "double": "double"}  # a decimal keeps its scale


def add_from_baskets(dictionary: Dictionary, found: Found, patterns: Relation) -> Relation:
    """The columns of --value and of --entity."""
    runner, lines = dictionary.runner, dictionary.lines
    sets = runner.table("patterns/valued_sets", itemsets=found.itemsets, patterns=patterns)
    held = found.counter.baskets_of(sets)
    if lines.value_kind:
        patterns = _with_values(dictionary, found, patterns, sets, held := runner.keep(held))
    if not lines.entity_cells:
        return patterns
    owners = runner.table("patterns/owners", lines=lines, baskets=found.counter.baskets.table)
    counts = runner.table("patterns/entity_counts", held=held, owners=owners, sets=sets, lines=lines)
    return runner.step("patterns/with_columns", patterns=patterns, added=counts, columns=["entity_count"], on=["key"])


def _with_values(dictionary: Dictionary, found: Found, patterns: Relation, sets: Relation, held: Relation) -> Relation:
    runner, lines, baskets = dictionary.runner, dictionary.lines, found.counter.baskets
    sum_type = _SUM_TYPES.get(lines.value_kind or "")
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
