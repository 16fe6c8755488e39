"""The benchmark's arithmetic, and the rules that it derives for a peer."""

import numpy as np
import pyarrow as pa
from duckdb import connect

from benchmarks import table, table_of_peers
from benchmarks.cases import Case, Figures, Job, Line, Mean
from benchmarks.tasks.feeding import as_lists, derive_rules

PEERS = ["pyfim", "rusket"]


def row(*figures):
    jobs = [Job(label, "", {}) for label in ("sqlmine", *PEERS)]
    line = Line(jobs[0], jobs[1:], same=True, first=True, faster=2)
    return table.judge(Case("case", "", [line]), line, dict(zip(jobs, figures, strict=True)))


def test_a_mean_is_taken_against_the_first_peer_and_against_the_fastest():
    rows = [row(Figures(1), Figures(2), Figures(0.5)), row(Figures(1), Figures(8), Figures(9, stopped=True))]
    assert [each["met"] for each in rows] == [True, True]
    spelled = table_of_peers.markdown(table.mean_of(Mean("both", 5), rows), PEERS)
    assert "| 4.00 (2.00) | 2.00 (0.50) |" in spelled
    assert "| ≥ 5× the speed | **NO** |" in spelled


def test_one_peer_with_other_rows_is_a_disagreement():
    same, other = Figures(1, fingerprint="a"), Figures(1, fingerprint="b")
    assert row(same, same, other)["agree"] is False
    assert row(same, same, Figures(2, stopped=True))["agree"] is True


def test_rules_are_derived_from_itemsets():
    with connect() as connection:
        derive_rules(connection, pa.array(["a", "b"]), 10, as_lists([[0], [1, 0], [1]]), np.array([6, 3, 7]), 0.5)
        found = connection.sql("select antecedent, consequent, count, antecedent_count, consequent_count from result")
        assert found.fetchall() == [(["a"], ["b"], 3, 6, 7)]
