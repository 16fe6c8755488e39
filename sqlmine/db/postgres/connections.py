"""Opens a connection to PostgreSQL, and checks that one is fit to mine on."""

import os
import re
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.pq import TransactionStatus

from sqlmine.model.errors import InputError, RunError, SqlmineError

_OLDEST_VERSION = 15
_SECONDS_TO_CONNECT = 10


def dial(address: str) -> psycopg.Connection[Any]:
    """The driver's errors hold the password, so ours are raised where they have none as their context."""
    failure: SqlmineError = InputError(
        "The address is not a valid postgresql://user:password@host:port/database. "
        "In a password, write @ as %40, / as %2F, % as %25 and a space as %20."
    )
    try:
        defaults = {"fallback_application_name": "sqlmine"}
        defaults["connect_timeout"] = os.environ.get("PGCONNECT_TIMEOUT", str(_SECONDS_TO_CONNECT))
        if not re.match(r"\w+://[^@/]*[@/][^?]*@", address):  # or part of a password would be taken for the host
            return psycopg.connect(make_conninfo("", **{**defaults, **conninfo_to_dict(address)}))
    except psycopg.OperationalError as error:
        cause = re.sub(r"^connection (failed|is bad): ", "", str(error)).partition("\nMultiple connection")[0]
        failure = RunError(f"Could not connect to PostgreSQL: {' '.join(cause.split())}")
    except (psycopg.ProgrammingError, UnicodeError):
        pass
    raise failure


def check(connection: Any) -> None:
    if not isinstance(connection, psycopg.Connection):
        raise InputError(f"Cannot mine a {type(connection).__name__}. Give a psycopg.Connection or an address.")
    if connection.closed:
        raise InputError("The PostgreSQL connection is closed.")
    # Any error would abort the caller's transaction, and their COMMIT would then lose their work.
    if connection.info.transaction_status != TransactionStatus.IDLE or connection.info.pipeline_status:
        raise InputError("The PostgreSQL connection is inside a transaction. Commit or roll back first.")
    if connection.info.server_version < _OLDEST_VERSION * 10_000:
        raise InputError(f"sqlmine needs PostgreSQL {_OLDEST_VERSION} or newer.")
