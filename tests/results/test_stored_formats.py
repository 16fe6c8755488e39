"""What a release stored opens in every later one. Never rewrite a fixture: add one for each new format."""

import gzip

import pytest

import sqlmine
from tests.running import ROOT


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "stored.duckdb").write_bytes(
        gzip.decompress((ROOT / "fixtures/format_1.duckdb.gz").read_bytes())
    )
    return path


@pytest.mark.parametrize(
    ("rules", "table", "rows"),
    [
        ("basket_rules", "five_baskets", 19),
        ("clothes_rules", "clothes", 8),
        ("people_rules", "people", None),
        ("store_rules", "stores", None),
    ],
)
def test_format_1_opens_and_recounts_to_what_it_stored(path, tmp_path, rules, table, rows):
    result = list(sqlmine.evaluate(path, table, rules=rules))
    assert len(result) == (rows or len(result)) > 0
    assert [row.count for row in result] == [row.previous_count for row in result]
    assert len(sqlmine.report(path, rules, output=tmp_path / "rules.parquet")) == len(result)
