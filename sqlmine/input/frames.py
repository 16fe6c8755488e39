"""Data that Python holds, as something that DuckDB can scan."""

from typing import TYPE_CHECKING, Any

import duckdb

if TYPE_CHECKING:
    from sqlmine.runner import Relation, Runner


def is_frame(value: Any) -> bool:
    packages = {cls.__module__.partition(".")[0] for cls in type(value).__mro__}
    return isinstance(value, duckdb.DuckDBPyRelation) or bool(packages & {"pandas", "polars", "pyarrow"})


def scannable(frame: Any) -> Any:
    from sqlmine.engines.duckdb import relation_stream

    return relation_stream(frame) if isinstance(frame, duckdb.DuckDBPyRelation) else frame


def frame_rows(runner: "Runner", frame: Any) -> "Relation":
    runner.engine.upload(name := runner.name("frame"), table := scannable(frame))
    readable_once = hasattr(table, "read_next_batch")
    return runner.keep(name) if readable_once else name
