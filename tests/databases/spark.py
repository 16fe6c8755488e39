"""A local Spark on loopback. Its one JVM is also a Spark Connect server."""

import os
import secrets
import shutil
import socket
from contextlib import contextmanager
from itertools import count

import pytest

from tests.databases.duckdb import as_parquet

pyspark = pytest.importorskip("pyspark", reason="pyspark is missing: pip install '.[spark]'")


class Database:
    """`database` is a classic session, and `address` reaches the same Spark through Connect."""

    name = "spark"

    def __init__(self, session, folder, port, token):
        self.database, self.folder, self.port, self.token = session, folder, port, token
        self.address = f"sc://localhost:{port}/;token={token}"
        self._numbers = count()

    def name_for_table(self):
        return f"t{next(self._numbers)}"

    def table(self, columns, rows):
        """A new table. `columns` maps each name to a DuckDB type."""
        name = self.name_for_table()
        path = as_parquet(self.folder, name, columns, rows)
        self.database.sql(f"create table {name} using parquet location '{path}'")
        return name

    def rows(self, sql):
        return [tuple(row) for row in self.database.sql(sql).collect()]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def need_java():
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        pytest.skip("Java is missing: Spark needs Java 17 or later")


@contextmanager
def running(folder, master="local[2]", settings=None):
    port, token = free_port(), secrets.token_hex(8)
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    defaults = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.memory": "2g",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",  # short runs never repay more
        "spark.log.level": "OFF",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": port,
        "spark.connect.authenticate.token": token,
    }
    with (
        pyspark.sql.SparkSession.builder.master(master).config(map=defaults | (settings or {})).getOrCreate() as session
    ):
        yield Database(session, folder, port, token)


def start(folder):
    need_java()
    with running(folder) as database:
        yield database
