"""Rules or itemsets as a PMML 4.4 AssociationModel."""

import json
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from duckdb import DuckDBPyConnection

from sqlmine.db.templates import render
from sqlmine.model.errors import InputError
from sqlmine.model.kinds import KINDS, Order

_END = "select unnest(['</AssociationModel>', '</PMML>'])"
_WAY_OUT = "or save the result as .csv, .jsonl or .parquet"


def check_pmml(options: Mapping[str, Any]) -> None:
    """Refuses groups. A model has one basket count, and readers load only the first model of a file."""
    if options.get("by"):
        raise InputError(f"A PMML model cannot hold the groups of --by. Mine one group with --where, {_WAY_OUT}.")


def pmml_queries(con: DuckDBPyConnection, table: str, order: Order, metadata: Mapping[str, Any]) -> list[str]:
    """A SELECT of lines for each part of the document. As one statement, they would compete for memory."""
    options, baskets = metadata["options"], metadata["baskets"]
    check_pmml(options)
    columns = con.sql(f"select * from {table}").columns
    sides = {side: absent if absent in columns else None for side, absent in KINDS[metadata["kind"]].sides.items()}
    _check_items(con, table, sides)
    is_rules = metadata["kind"] == "rules"
    parameters = {
        "table": table,
        "order": order,
        "sides": sides,
        "is_rules": is_rules,
        "metadata": metadata,
        "metadata_json": json.dumps(metadata),
        "min_support": metadata["min_count"] / baskets if metadata.get("min_count") and baskets else None,
        "min_confidence": float(Fraction(options["min_confidence"])) if options.get("min_confidence") else None,
    }
    parts = ["head", "items", "itemsets", *["rules"] * is_rules]
    return [*(render(f"results/export/pmml_{part}", **parameters) for part in parts), _END]


def _check_items(con: DuckDBPyConnection, table: str, sides: Mapping[str, str | None]) -> None:
    if found := con.execute(render("results/export/pmml_unfit_item", table=table, sides=sides)).fetchall():
        [(name, is_ambiguous)] = found
        cause = "is both an item and the absence of one" if is_ambiguous else "holds a character that XML forbids"
        raise InputError(f"PMML cannot hold {name!r}, which {cause}. Rename that item, {_WAY_OUT}.")
