"""Stores results in the user's database. Only a table that sqlmine made, and that is no input, is ever replaced."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from sqlmine.db.engine import Existing, Parts, TableName
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation
from sqlmine.model.errors import InputError
from sqlmine.model.formats import is_data_file
from sqlmine.model.specs import Output
from sqlmine.results.metadata import metadata_in
from sqlmine.sources.tables import find_table, table_names

_STEP = re.compile(r"[cf][1-9]\d*")


class Targets:
    """The tables that a run will write. Each name is resolved once, before any mining, and refused then if need be.

    `into` is the result's table, and `steps` the schema of --keep-steps.
    """

    def __init__(self, runner: Runner, output: Output, inputs: Sequence[str]) -> None:
        engine = self._engine = runner.engine
        self._runner, self._replace = runner, output.replace
        self.into: TableName | None = None
        self.steps: Parts | None = None
        self._earlier: list[Existing] = []

        schema = table_names(output.keep_steps, engine.name)[0] if output.keep_steps else None
        if schema:
            self._resolve_steps(schema)
        if output.into:
            self._resolve_into(output.into, schema)
        if not self._earlier:
            return
        for found in filter(None, (find_table(engine, typed)[1] for typed in inputs)):
            self._check_unread(engine.spell_table(found.name))
        for found in self._earlier:
            self._check_replaceable(found)
            engine.check_can_drop(found.name)
            if found.name == self.into:
                self._destination(found.name.schema, str(found.name))
        engine.on_view = self._check_unread  # for the user's SQL, and for the tables that stored rules name

    def _resolve_steps(self, schema: Parts) -> None:
        """Every run writes c1 and f1. A deeper step of an earlier run is replaced or dropped."""
        self._engine.check_new_name(schema[-1])
        self.steps = self._engine.destination(schema, may_be_new=True)
        for name in sorted({"c1", "f1", *filter(_STEP.fullmatch, self._engine.names_in(self.steps))}):
            found = self._engine.at(TableName(self.steps, name))
            if found and (name in ("c1", "f1") or metadata_in(found.comment).get("kind") == "step"):
                self._earlier.append(found)

    def _resolve_into(self, typed: str, steps_as_typed: Parts | None) -> None:
        name, found = find_table(self._engine, typed)
        self._engine.check_new_name(name[-1])
        if found:
            self.into = found.name
            self._earlier.append(found)
        elif self.steps and name[:-1] == steps_as_typed:
            self.into = TableName(self.steps, name[-1])
        else:
            self.into = TableName(self._destination(name[:-1], typed), name[-1])
        if self.steps and re.fullmatch(rf"{re.escape('.'.join(self.steps))}\.{_STEP.pattern}", str(self.into), re.I):
            raise InputError(f"--keep-steps needs the name {typed!r} for a step. Choose another name for --into.")

    def _destination(self, schema: Parts, typed: str) -> Parts:
        try:
            with self._engine.errors():
                return self._engine.destination(schema)
        except InputError as error:
            advice = " --into names a table. To write a file, use --output." * is_data_file(typed)
            raise InputError(f"Cannot store in {typed!r}. {error}{advice}") from None

    def _check_unread(self, relation: str) -> None:
        for found in self._earlier:
            if found.is_table and self._engine.reads(relation, found.name):
                raise InputError(
                    f"{str(found.name)!r} is an input of this run, and is never overwritten. Choose another name."
                )

    def _check_replaceable(self, found: Existing) -> None:
        name = str(found.name)
        if not (found.is_table and metadata_in(found.comment)):
            raise InputError(
                f"{name!r} exists, and sqlmine did not make it, so not even --replace overwrites it. "
                "Choose another name."
            )
        if not self._replace:
            raise InputError(f"The table {name!r} exists. Add --replace to overwrite it, or choose another name.")

    def store(self, table: TableName, rows: Relation, metadata: Mapping[str, Any]) -> int:
        comment = json.dumps(metadata, ensure_ascii=False)
        return self._engine.store(table, self._runner.sql(rows), comment, self._check_replaceable)

    def keep_steps(self, schema: Parts, steps: Mapping[str, Relation], metadata: Mapping[str, Any]) -> None:
        tables = {TableName(schema, name): rows for name, rows in steps.items()}
        earlier = {found.name.name.lower(): found.name for found in self._earlier if found.name != self.into}
        for table in tables:
            if table.name not in earlier and (found := self._engine.at(table)):
                raise InputError(f"{str(found.name)!r} exists, and is no step of sqlmine's. Choose another schema.")
        self._engine.create_schema(schema)
        for table, rows in tables.items():
            self.store(table, rows, {**metadata, "kind": "step"})
        for name in earlier.keys() - steps.keys():
            self._engine.drop_table(earlier[name], self._check_replaceable)
