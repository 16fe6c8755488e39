"""The choice of the first rows to show, against a plain loop, on every engine."""

import random

import pytest

from sqlmine.db.connecting import connect
from sqlmine.db.runner import Runner

COLUMNS = {"store": "integer", "score": "integer", "if": "integer[]", "then": "integer[]", "names": "varchar[]"}


def name_of(item):
    """Two items share each label, and some have none."""
    return f"label {item // 2}" if item < 20 else None


def expected(rows, grouped, limit):
    seen, groups = set(), {}
    for store, score, first, second, _ in sorted(rows, key=lambda row: -row[1]):
        group = store if grouped else None
        held = {(group, name) for name in [name_of(item) or str(item) for item in first] + list(map(str, second))}
        groups.setdefault(group, []).append((bool(held & seen), -score))
        seen |= held
    turns = sorted((turn, rank) for group in groups.values() for turn, (_, rank) in enumerate(sorted(group)))
    return [-rank for _, rank in turns[:limit]]


@pytest.mark.spark_too
@pytest.mark.parametrize("grouped", [True, False])
def test_the_best_row_of_each_item_comes_first_and_the_next_best_fill_up(db, grouped):
    chance, rows = random.Random(1), []
    for score in chance.sample(range(100), 40):
        first, second = (
            chance.sample(range(30), chance.randint(1, 2)),
            chance.sample(range(20, 40), chance.randint(0, 2)),
        )
        rows.append((chance.choice([1, 2, None]), score, first, second, list(map(name_of, first))))
    choice = {"order": (("score", True),), "lists": {"if": "names", "then": None}, "groups": ["store"] * grouped}
    with connect(db.database) as engine:
        shown = Runner(engine).fetch(
            "results/first_screen", table=db.table(COLUMNS, rows), limit=30, named=(), first=(), **choice
        )
    assert [row[1] for row in shown] == expected(rows, grouped, 30)
