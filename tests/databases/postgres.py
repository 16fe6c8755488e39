"""A throw-away PostgreSQL on loopback. Its role is no superuser, and its collation does not sort by bytes."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

import pytest
from sqlglot import exp

from sqlmine.db.quoting import quote

psycopg = pytest.importorskip("psycopg", reason="psycopg is missing: pip install '.[postgres]'")

QUICK = "-c fsync=off -c synchronous_commit=off -c full_page_writes=off"


class Database:
    """`database` is the address of the role `miner`; `admin` is a superuser's connection."""

    name = "postgres"

    def __init__(self, server, connection, admin):
        self.server, self.connection, self.admin = server, connection, admin
        self.database = server.address("miner")
        self._numbers = count()

    def name_for_table(self):
        return f"t{next(self._numbers)}"

    def table(self, columns, rows):
        """A new table. `columns` maps each name to a DuckDB type."""
        name = self.name_for_table()
        types = (exp.DataType.build(type, dialect="duckdb").sql("postgres") for type in columns.values())
        declared = ", ".join(f"{quote(column)} {type}" for column, type in zip(columns, types, strict=True))
        self.connection.execute(f"create table {name} ({declared})")
        with self.connection.cursor().copy(f"copy {name} from stdin") as copy:
            for row in rows:
                copy.write_row(row)
        return name

    def rows(self, sql):
        cursor = self.connection.execute(sql)
        return cursor.fetchall() if cursor.description else []


class Server:
    def __init__(self, programs):
        self.programs, self.port, self.password = programs, free_port(), secrets.token_hex(8)

    def address(self, role, database="shop"):
        return f"postgresql://{role}:{self.password}@127.0.0.1:{self.port}/{database}"

    def connect(self, role, database="shop"):
        return psycopg.connect(self.address(role, database), autocommit=True)

    def run(self, program, *arguments):
        """PostgreSQL refuses to run as root."""
        user = "nobody" if os.getuid() == 0 else None
        done = subprocess.run([self.programs / program, *arguments], user=user, cwd="/", capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    if not initdb:
        pytest.skip("PostgreSQL is missing: no initdb on the PATH or in /usr/lib/postgresql")
    return Path(initdb).resolve().parent


@contextmanager
def running(settings=QUICK):
    """A server with the database `shop`, in which `miner` may create tables and schemas."""
    server = Server(_programs())
    with tempfile.TemporaryDirectory(prefix="sqlmine-postgres-") as folder:
        data, password = Path(folder, "data"), Path(folder, "password")
        password.write_text(server.password)
        if os.getuid() == 0:
            for path in (folder, password):
                shutil.chown(path, "nobody")
        locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US"]
        server.run("initdb", data, "--no-sync", "-U", "admin", "-A", "scram-sha-256", "--pwfile", password, *locale)
        options = f"-h 127.0.0.1 -p {server.port} -k '' {settings}"
        server.run("pg_ctl", "start", "-D", data, "-l", Path(folder, "log"), "-o", options)
        try:
            with server.connect("admin", "postgres") as admin:
                admin.execute(f"create role miner login password '{server.password}'")
                admin.execute("create database shop owner miner")
            yield server
        finally:
            server.run("pg_ctl", "stop", "-D", data, "-m", "immediate")


def start(folder):
    """The server has a folder of its own, since its user may not be able to reach pytest's."""
    with ExitStack() as stack:
        server = stack.enter_context(running())
        yield Database(server, *(stack.enter_context(server.connect(role)) for role in ("miner", "admin")))
