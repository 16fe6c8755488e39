"""Names and values in DuckDB's dialect, and what its adapter says when memory runs out."""

from contextlib import closing
from decimal import Decimal

import duckdb
import pytest

from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.db.quoting import literal, quote
from sqlmine.model.errors import RunError

AWKWARD = "it's \"a\" \\' -- $$ \n é\\"


def test_a_name_and_a_value_come_back_as_they_were():
    values = [AWKWARD, "", None, True, -3, 1e-20, Decimal("1.50"), [AWKWARD, None], (1, "a")]
    with duckdb.connect() as connection:
        connection.execute("select " + ", ".join(f"{literal(each)} as {quote(AWKWARD)}" for each in values))
        assert (connection.description[0][0], list(connection.fetchone())) == (AWKWARD, values)


@pytest.mark.parametrize("threads", [1, 2])
def test_fewer_threads_are_advised_only_if_there_are_several(threads):
    engine = DuckDB.open(memory=20 * 2**20, threads=threads)
    with pytest.raises(RunError, match="Raise --memory-limit") as raised, closing(engine), engine.errors():
        engine.fetch("select len(list(range)) from range(50000000)")
    assert ("lower --threads" in str(raised.value)) == (threads > 1)
