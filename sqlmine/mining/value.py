"""What a pattern is worth: the sum of --value over its lines, and over its baskets."""

from sqlmine.input.catalog import Catalog
from sqlmine.mining.given import covers
from sqlmine.mining.itemsets import Found
from sqlmine.mining.measures import VALUES
from sqlmine.runner import Relation, Runner

_SUM_TYPES = {"integer": "bigint", "real": "double", "double": "double"}  # a decimal keeps its scale


def add_values(runner: Runner, catalog: Catalog, found: Found, patterns: Relation) -> Relation:
    baskets, sum_type = found.baskets, _SUM_TYPES.get(catalog.lines.value_kind or "")
    sets = runner.table("measures/valued_sets", itemsets=found.itemsets, patterns=patterns)
    held = runner.keep(covers(runner, baskets, sets))
    amounts = runner.table(
        "measures/amounts",
        lines=catalog.lines.relation,
        baskets=baskets.table,
        covers=held,
        floating=sum_type == "double",
    )
    values = runner.table(
        "measures/values",
        amounts=amounts,
        codes=baskets.codes,
        covers=held,
        sets=sets,
        shared_lines=bool(catalog.taxonomy),
        type=sum_type,
    )
    return runner.view("measures/joined", patterns=patterns, added=values, columns=VALUES, on=["key"])
