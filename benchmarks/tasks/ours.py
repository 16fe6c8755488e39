"""sqlmine on DuckDB."""

import subprocess
import sys

import sqlmine
from sqlmine.options import flag


def python(database, clock, command="rules", **options):
    with clock():
        result = getattr(sqlmine, command)(database, into="result", **options)
    return {"rows": len(result)}


def process(database, clock, table, command="rules", **options):
    """The command line, from its start to its exit."""
    words = [word for name, value in options.items() for word in (flag(name), str(value))]
    with clock():
        subprocess.run([sys.executable, "-m", "sqlmine", command, database, table, *words], check=True)
