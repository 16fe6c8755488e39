"""Holds a run's steps on Spark's executors, and fits the session's settings to the size of each."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pyspark import StorageLevel
from pyspark.sql.types import ArrayType
from sqlglot import exp

from sqlmine.db.spark.sessions import is_classic
from sqlmine.db.templates import render

# A step's size is the number of its rows and of its lists' members.
_SMALL = 100_000
_SIZE_OF_A_PARTITION = 1_000_000
_PARTITIONS = "spark.sql.shuffle.partitions"

_ALWAYS = {
    "spark.connect.session.planCache.enabled": "false",  # it would keep checkpoints alive
    "spark.sql.ui.explainMode": "simple",
    "spark.sql.constraintPropagation.enabled": "false",
    "spark.sql.objectHashAggregate.sortBased.fallbackThreshold": "100000",  # lists to gather before sorting instead
    "spark.sql.adaptive.coalescePartitions.minPartitionSize": "64k",  # a few baskets are many pairs
    "spark.sql.adaptive.maxShuffledHashJoinLocalMapThreshold": "64m",
}
# Shuffles, broadcasts and compiled code each cost more than a small query's work, so it runs as one plain task.
_SMALL_OR_LARGE = {
    "spark.sql.adaptive.enabled": ("false", "true"),
    "spark.sql.autoBroadcastJoinThreshold": ("-1", "10m"),
    "spark.sql.maxSinglePartitionBytes": (str(2**63 - 1), "0"),
    "spark.sql.codegen.wholeStage": ("false", "true"),
    "spark.sql.codegen.factoryMode": ("NO_CODEGEN", "FALLBACK"),
}


@dataclass
class _Held:
    checkpoint: Any
    cached: Any = None


class Checkpoints:
    """A step is a local checkpoint. That cuts its lineage, so a lost block is an error and never a second reading.

    A checkpoint inherits its query's estimated size, which each join would multiply. So a step is used through
    something whose size Spark knows: a limit if it is small, and otherwise a cache.
    """

    def __init__(self, session: Any, sql: Callable[[str], Any]) -> None:
        self.session, self._sql = session, sql
        self._held: dict[str, _Held] = {}
        self._sizes: dict[str, float] = {}
        self._settings: dict[str, str] = {}
        self._chosen_partitions = int(session.conf.get(_PARTITIONS, None) or 0)

    def query(self, select: str) -> Any:
        """A data frame, to be run before the next is asked for."""
        large = self._size_read(select) > _SMALL
        settings = _ALWAYS | {name: values[large] for name, values in _SMALL_OR_LARGE.items()}
        settings[_PARTITIONS] = str(self._partitions() if large else 1)
        for name, value in settings.items() - self._settings.items():
            self.session.conf.set(name, value)
        self._settings = settings
        return self._sql(select)

    def _size_read(self, select: str) -> float:
        """Only the steps' sizes are known."""
        names = self._sizes.keys() & re.findall(r"\w+", select)
        return sum(self._sizes[name] for name in names) if names else math.inf

    def _partitions(self) -> int:
        largest = int(max((self._sizes.get(name, 0) for name in self._held), default=0))
        return self._chosen_partitions or max(self._cores, largest // _SIZE_OF_A_PARTITION)

    @cached_property
    def _cores(self) -> int:
        return int(self.session.sql(render("db/spark/cores")).collect()[0][0])

    def view(self, name: str, select: str) -> None:
        self._sql(select).createTempView(name)
        self._sizes[name] = self._size_read(select)

    def hold(self, name: str, frame: Any) -> int:
        checkpoint = frame.localCheckpoint(eager=False, storageLevel=StorageLevel.MEMORY_AND_DISK_DESER)
        held = self._held[name] = _Held(checkpoint)
        rows, size = _measure(checkpoint)
        self._sizes[name] = size
        if size <= _SMALL:
            checkpoint.coalesce(1).limit(rows).createTempView(name)
            return rows
        crowded = size > _SIZE_OF_A_PARTITION and _in_one_partition(checkpoint)
        held.cached = (checkpoint.repartition(self._partitions()) if crowded else checkpoint).cache()
        held.cached.count()
        held.cached.createTempView(name)
        return rows

    def release(self, name: str) -> None:
        """Through Connect, a checkpoint cannot be removed; the server frees it once no view refers to it."""
        held = self._held.pop(name, None)
        if held and held.cached:
            held.cached.unpersist()
        if not is_classic(self.session):
            self.session.catalog.dropTempView(name)
        elif held:
            held.checkpoint._jdf.logicalPlan().rdd().unpersist(False)

    def release_all(self) -> None:
        """A view of the source stays, since dropping it would uncache a caller's table with the same plan."""
        for name, size in (self._sizes | dict.fromkeys(self._held, 0)).items():
            if size < math.inf:
                self.release(name)


def _measure(frame: Any) -> tuple[int, int]:
    """Its number of rows, and its size."""
    lists = [exp.column(each.name, quoted=True) for each in frame.schema if isinstance(each.dataType, ArrayType)]
    rows, *members = frame.selectExpr(
        "count(*)", *(f"sum(array_size({each.sql('spark')}))" for each in lists)
    ).collect()[0]
    return rows, rows + sum(filter(None, members))


def _in_one_partition(frame: Any) -> bool:
    return bool(frame.where("spark_partition_id() > 0").isEmpty())
