"""Which engine a DATABASE is for, and how it may be shown."""

import re
from typing import Any

#: For each server: how its addresses start, the package of its connections, and what to install.
SERVERS = {
    "postgres": (("postgresql://", "postgres://"), "psycopg", "psycopg[binary]"),
    "spark": (("sc://", "spark:"), "pyspark", "pyspark[connect]"),
}


def packages_of(value: object) -> set[str]:
    return {cls.__module__.partition(".")[0] for cls in type(value).__mro__}


def server_of(database: Any) -> str | None:
    for name, (prefixes, package, _) in SERVERS.items():
        if database.startswith(prefixes) if isinstance(database, str) else package in packages_of(database):
            return name
    return None


def describe(database: Any) -> str:
    """DATABASE as it may be shown: an address loses its password and its parameters, which may hold one."""
    if not isinstance(database, str):
        return "DATABASE"
    scheme, separator, rest = database.partition("://")
    if not separator:
        return database
    credentials, at, place = re.split(r"[?;][\w.]+=", rest)[0].rpartition("@")
    if "@" in rest and not at and re.search(r":(?!\d+(,.*)?/)", place):  # a password that looks like a parameter
        return f"{scheme}://…"
    return f"{scheme}://{credentials.partition(':')[0]}{at}{place}"
