"""The terminal shows the best row of each item, filled up to twenty. Everything else has all rows."""

from random import Random
from string import ascii_lowercase

import pytest

from sqlmine.commands import delivery
from sqlmine.commands.options import parse
from tests.helpers import LINES, dicts, lines, records, run, store

_chance = Random(0)
ROWS = [
    line | {"store": store_name}
    for store_name in ("north", None)
    for line in lines([_chance.sample(ascii_lowercase, 7) for _ in range(30)])
]
MINING = LINES | {"min_count": 3, "max_len": 3}


def items_of(row):
    return {item for name in ("items", "antecedent", "consequent") for item in row.get(name, [])}


def chosen(rows, named=()):
    """In each group the rows that repeat no item of an earlier one, and then the others. The groups take turns."""
    groups = {}
    for row in rows:
        groups.setdefault(row.get("store"), []).append(row)
    share = 20 // len(groups)
    for own in groups.values():
        repeats = [
            (
                row.get("p_adjusted", 0) > 0.05,
                "ratio" in row and row["length"] > 1,
                any(items_of(row) & items_of(other) - {*named} for other in own[:place]),
            )
            for place, row in enumerate(own)
        ]
        yield from [own[place] for place in sorted(range(len(own)), key=repeats.__getitem__)][:share]


def screen(db, command, **options):
    shown = []
    delivery.run(db.database, store(db, ROWS), parse(command, MINING | options), show=shown.extend)
    return shown[-1]


def assert_shows(preview, expected):
    rows = [dict(zip(preview.columns, row, strict=True)) for row in preview.rows]
    flat = [
        {name: " + ".join(cell) if preview.flat and isinstance(cell, list) else cell for name, cell in row.items()}
        for row in expected
    ]
    assert [{name: row[name] for name in flat[0]} for row in rows] == flat


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("rules", {}),
        ("rules", {"containing": "a", "label": "item"}),
        ("rules", {"by": "store", "flat": True, "control_for_size": True}),
        ("itemsets", {"by": "store"}),
        ("itemsets", {"flat": True}),
        ("substitutes", {"max_len": None, "by": "store"}),
        ("compare", {"target": "basket > 12"}),
        ("compare", {"target": "basket > 12", "by": "store", "flat": True}),
    ],
    ids=str,
)
def test_the_screen_has_the_best_row_of_each_item(db, command, options):
    whole = dicts(run(db, command, ROWS, **(MINING | options | {"flat": False})))
    expected = list(chosen(whole, options.get("containing", ())))
    assert len(whole) > 20 and expected != whole[:20]
    preview = screen(db, command, **options)
    assert_shows(preview, expected)
    assert preview.caption.startswith(f"20 of {len(whole):,} ") and "best of each item" in preview.caption
    if db.name == "duckdb":
        assert_shows(run(db, command, ROWS, **(MINING | options)).preview(), expected)


@pytest.mark.parametrize("flat", [False, True])
def test_in_an_order_that_was_asked_for_each_itemset_has_one_rule(db, flat):
    each = dicts(run(db, "rules", ROWS, **MINING, sort_by="confidence", one_per_itemset=True))
    assert_shows(screen(db, "rules", sort_by="confidence", flat=flat), each[:20])


def test_a_table_and_a_file_stay_whole(duck, tmp_path):
    whole, table = run(duck, "rules", ROWS, **MINING), duck.name_for_table()
    delivery.run(
        duck.database,
        store(duck, ROWS),
        parse("rules", MINING | {"into": table, "output": tmp_path / "r.csv"}),
        show=print,
    )
    for stored in (table, f"'{tmp_path / 'r.csv'}'"):
        assert duck.rows(f"select count(*) from {stored}") == [(len(whole),)]


def test_the_columns_that_choose_a_side_are_no_items_of_a_star(duck):
    rows = records("sex class", *[("f", "1st")] * 3, ("m", "1st"), ("m", "2nd"))
    found = run(duck, "compare", rows, attributes="*", target="sex = 'f'", min_count=1)
    assert {item for row in found for item in row.items} == {"class=1st", "class=2nd"}
