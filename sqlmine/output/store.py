"""Stores results in the user's database. Only a table that sqlmine made is ever replaced."""

import json
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from sqlmine.engines.base import Engine, Existing, TableName
from sqlmine.errors import InputError
from sqlmine.input.files import is_data_file
from sqlmine.input.stored import metadata_in
from sqlmine.input.tables import find_table, table_names
from sqlmine.options import Options
from sqlmine.runner import Relation


def _check(engine: Engine, table: TableName, replace: bool) -> bool:
    """Whether there is an earlier result to replace."""
    existing, name = engine.find(table), ".".join(table)
    if existing and not (existing.is_table and metadata_in(existing.comment)):
        raise InputError(
            f"{name!r} exists, and sqlmine did not make it, so not even --replace overwrites it. Choose another name."
        )
    if existing and not replace:
        raise InputError(f"The table {name!r} exists. Add --replace to overwrite it, or choose another name.")
    return bool(existing)


def _is_same(engine: Engine, typed: str, table: TableName, existing: Existing) -> bool:
    """However either is qualified: tables of one name and one comment are taken to be the same."""
    name, found = find_table(engine, typed)
    return name[-1].lower() == table[-1].lower() and found == existing


def check_targets(engine: Engine, options: Options, inputs: Sequence[str]) -> None:
    """Refuse, before any mining, a name that the result must not or could not take."""
    steps_schema = _schema(engine, options.keep_steps) if options.keep_steps else None
    if options.into:
        target, existing = find_table(engine, options.into)
        if existing and any(_is_same(engine, name, target, existing) for name in inputs):
            raise InputError(
                f"{options.into!r} is an input of this run, and is never overwritten. Choose another name."
            )
        if existing:
            _check(engine, target, options.replace)
            engine.check_can_drop(target)
        try:
            with engine.errors():
                engine.check_can_store(target[:-1], may_be_new=target[:-1] == steps_schema)
        except InputError as error:
            advice = " --into names a table. To write a file, use --output." * is_data_file(options.into)
            raise InputError(f"Cannot store in {options.into!r}. {error}{advice}") from None
    if steps_schema:
        for name in ("c1", "f1"):
            _check(engine, (*steps_schema, name), options.replace)
        engine.check_can_store(steps_schema, may_be_new=True)


def store(engine: Engine, table: TableName, rows: Relation, metadata: Mapping[str, Any], replace: bool) -> int:
    comment = json.dumps(metadata, ensure_ascii=False)
    return engine.store(table, f"select * from {rows}", comment, replace=_check(engine, table, replace))


def _schema(engine: Engine, typed: str) -> TableName:
    return table_names(typed, engine.dialect)[0]


def keep_steps(engine: Engine, options: Options, steps: Mapping[str, Relation], metadata: Mapping[str, Any]) -> None:
    schema = _schema(engine, options.keep_steps or "")
    for name in steps:
        _check(engine, (*schema, name), options.replace)
    engine.create_schema(schema)
    for name, rows in steps.items():
        store(engine, (*schema, name), rows, {**metadata, "kind": "step"}, options.replace)
    for letter in "cf":  # an earlier run may have gone deeper
        for name in (f"{letter}{length}" for length in count(1)):
            existing = engine.find((*schema, name))
            if not existing:
                break
            if name not in steps and metadata_in(existing.comment).get("kind") == "step":
                engine.execute(f"drop table {engine.spell((*schema, name))}")
