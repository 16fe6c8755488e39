"""What a name means to DuckDB. Its search path has many rules, so DuckDB itself is asked."""

import json
import secrets
from typing import Any

import duckdb

from sqlmine.db.engine import Engine, Existing, Parts, TableName
from sqlmine.db.quoting import literal
from sqlmine.db.templates import render


class Catalog:
    def __init__(self, engine: Engine) -> None:
        self._fetch, self._spell = engine.fetch, engine.spell

    def entries(self, name: str | None = None) -> list[Existing]:
        """The tables and views of every catalog, or only those of one name."""
        schemas = {row[:2]: row[2:] for row in self._fetch(render("db/duckdb/schemas"))}

        def path(catalog: str, oid: int) -> Parts:
            schema, *parent = schemas[catalog, oid]
            return (*path(catalog, *parent), schema) if any(parent) else (catalog, schema)

        return [
            Existing(TableName(path(catalog, oid), found), is_table, comment)
            for catalog, oid, found, is_table, comment in self._fetch(render("db/duckdb/entries", name=name))
        ]

    def find(self, name: Parts) -> Existing | None:
        return next((each for each in self.entries(name[-1]) if self._means(name, each.name)), None)

    def _means(self, name: Parts, table: TableName) -> bool:
        """A query can select a row by its table's full name. A broken view fails alike under either name."""
        full = self._spell(table.parts)
        refusal = self._refusal(f"select {full} from {self._spell(name)}")
        return refusal is None or refusal == self._refusal(f"select * from {full}")

    def _refusal(self, select: str) -> str | None:
        try:
            self._fetch(f"describe {select}")
        except (duckdb.ProgrammingError, duckdb.IOException) as error:
            return str(error).partition("\n")[0]
        return None

    def trial(self, schema: Parts, *, is_new: bool) -> Parts:
        """Where a table lands that is created, and rolled back."""
        name = f"sqlmine_trial_{secrets.token_hex(3)}"
        try:
            self._fetch("begin")
            if is_new:
                self._fetch(f"create schema {self._spell(schema)}")
            self._fetch(f"create table {self._spell((*schema, name))} (one integer)")
            return self.entries(name)[0].name.schema
        finally:
            self._fetch("rollback")

    def reads(self, relation: str, table: TableName) -> bool:
        """By the plan before the optimizer has removed any scan, which the setting explain_output must let through."""
        select = f"select * from {relation}"
        plan = dict(self._fetch(f"explain (format json) {select}"))["logical_plan"]
        scanned = {str(node["Table"]).replace('"', "") for node in _nodes(plan) if "Table" in node}
        if table.name.replace('"', "") not in scanned:
            return str(table).replace('"', "") in scanned
        # DuckDB 1.4.0 explains a scan without its schema. A serialized plan has that, if there can be one.
        [(plan,)] = self._fetch(f"select json_serialize_plan({literal(select)})")
        homes = {(node.get("catalog"), node.get("schema")) for node in _nodes(plan) if node.get("table") == table.name}
        return not homes or table.schema in homes


def _nodes(document: str) -> list[dict[str, Any]]:
    """Every object in a JSON document."""
    nodes: list[dict[str, Any]] = []
    json.loads(document, object_hook=nodes.append)
    return nodes
