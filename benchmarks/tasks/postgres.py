"""sqlmine in a throw-away PostgreSQL with stock settings. The table is loaded before the clock starts."""

import signal
from pathlib import Path
from tempfile import gettempdir

import duckdb

import sqlmine
from sqlmine.db.quoting import literal
from tests.databases.postgres import running


def rules(database, clock, **options):
    signal.signal(signal.SIGALRM, signal.default_int_handler)  # so that the server is stopped at the cap
    with running(settings="") as server:
        _load(database, server)
        with clock():
            result = sqlmine.rules(server.address("miner"), into="result", **options)
        with duckdb.connect(database) as connection:
            connection.from_arrow(result.arrow()).create("result")


def _load(database, server):
    """In little memory, since this process's peak is reported as the client's."""
    file = Path(gettempdir(), "sales.csv")
    with duckdb.connect(database, config={"memory_limit": "50MB", "threads": 1}) as source:
        source.execute(f"copy sales to {literal(str(file))} (header false)")
        tid, item = source.table("sales").types
    with server.connect("miner") as connection, file.open("rb") as rows:
        connection.execute(f"create table sales (tid {tid}, item {item})")
        with connection.cursor().copy("copy sales from stdin (format csv)") as copy:
            while block := rows.read(2**20):
                copy.write(block)
        connection.execute("vacuum analyze sales")
