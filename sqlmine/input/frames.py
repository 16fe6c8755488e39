"""Data that Python holds, as something that DuckDB can scan."""

from typing import Any

import duckdb

from sqlmine.engines.duckdb import relation_stream
from sqlmine.runner import Relation, Runner


def scannable(frame: Any) -> Any:
    return relation_stream(frame) if isinstance(frame, duckdb.DuckDBPyRelation) else frame


def frame_rows(runner: Runner, frame: Any) -> Relation:
    runner.engine.upload(name := runner.name("frame"), table := scannable(frame))
    readable_once = hasattr(table, "read_next_batch")
    return runner.keep(name) if readable_once else name
