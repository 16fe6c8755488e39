"""Mines made-up sales on a Spark cluster of two executors, directly and through Spark Connect, all on loopback.

Run it with `python -m benchmarks.spark_cluster`. It fails unless both runs give DuckDB's rows and use both executors.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import urlopen

import duckdb

import sqlmine
from tests.databases.spark import free_port, running

TWO_EXECUTORS = "local-cluster[2,1,1024]"  # a standalone master and two workers; each executor is a process
OPTIONS = {"basket": "tid", "item": "item", "min_support": 0.002, "min_confidence": 0.3}
SALES = """
    select range // 8 as tid, cast(floor(pow(hash(range) % 1000 / 1000, 3) * 200) as integer) as item
    from range(400000)
"""


def tasks_done(context) -> dict[str, int]:
    with urlopen(f"{context.uiWebUrl}/api/v1/applications/{context.applicationId}/executors") as answer:
        return {each["hostPort"]: each["completedTasks"] for each in json.load(answer) if each["id"] != "driver"}


def main() -> None:
    os.environ["SPARK_SCALA_VERSION"] = "2.13"  # a worker cannot tell it from pyspark's files
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/sales.parquet"
        duckdb.sql(SALES).to_parquet(path)
        expected = list(sqlmine.rules(path, **OPTIONS))
        print(f"DuckDB: {len(expected):,} rules")
        settings = {
            "spark.ui.enabled": "true",
            "spark.ui.port": free_port(),
            "spark.scheduler.minRegisteredResourcesRatio": 1,
            "spark.cores.max": 2,
            "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1",
        }
        with running(Path(folder), TWO_EXECUTORS, settings) as spark:
            for way, database in {"SparkSession": spark.database, "Connect": spark.address}.items():
                before, start = tasks_done(spark.database.sparkContext), time.perf_counter()
                rows = list(sqlmine.rules(database, path, **OPTIONS, into="rules", replace=True))
                after, seconds = tasks_done(spark.database.sparkContext), time.perf_counter() - start
                tasks = [count - before.get(executor, 0) for executor, count in after.items()]
                print(f"{way}: {len(rows):,} rules in {seconds:.0f} s; tasks by executor: {tasks}")
                if rows != expected or sum(map(bool, tasks)) != 2:
                    sys.exit("The rows are not DuckDB's, or an executor took no part.")
    print("Both runs gave DuckDB's rows.")


if __name__ == "__main__":
    main()
