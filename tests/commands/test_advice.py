"""Wherever a message suggests a command or an option, following it gives the right result."""

import ast
import json
import os
import re
import shlex
from pathlib import Path
from typing import NamedTuple

import duckdb
import pytest
from click.testing import CliRunner

import sqlmine
from sqlmine.cli import program
from sqlmine.commands.options import OPTIONS, flag
from tests.reading import workbook
from tests.running import ROOT

BASKETS = [["jam", "tea"], ["jam", "tea"], ["oil", "tea"]] * 4
ITEMS = ["jam", "oil", "tea"]
RULES = {"jam > tea": 8, "tea > jam": 8, "oil > tea": 4, "tea > oil": 4}
ATTRIBUTE_RULES = {"food=jam > size=S": 8, "size=S > food=jam": 8, "food=oil > size=L": 4, "size=L > food=oil": 4}


def csv(header, row):
    return header + "\n" + "".join(row(number, basket) + "\n" for number, basket in enumerate(BASKETS, 1))


def flags(yes, no, more=""):
    return lambda number, basket: ",".join(yes if item in basket else no for item in ITEMS) + more.format(number)


def record(number, basket):
    return f"{basket[0]},{'S' if basket[0] == 'jam' else 'L'}"


def orders(line):
    return [{"id": n, "lines": list(map(line, basket))} for n, basket in enumerate(BASKETS)]


FILES = {
    "lines.csv": csv("order,product,price", lambda n, basket: "\n".join(f"{n},{item},2" for item in basket)),
    "two.csv": csv("a,b", lambda n, basket: "\n".join(f"{n},{item}" for item in basket)),
    "python.csv": csv("id,bought", lambda n, basket: f'{n},"{basket}"'),
    "arules.csv": csv("items,transactionID", lambda n, basket: f'"{{{",".join(basket)}}}",{n}'),
    "split.csv": csv("id,products", lambda n, basket: f'{n},"{",".join(basket)}"'),
    "piped.csv": csv("id,products", lambda n, basket: f"{n},{'|'.join(basket)}"),
    "columns.csv": csv('"V1","V2"', lambda n, basket: ",".join(f'"{item}"' for item in basket)),
    "weka.csv": csv("jam,oil,tea", flags("t", "?")),
    "weka_total.csv": csv("jam,oil,tea,total", flags("t", "?", ",low")),
    "counts.csv": csv("jam,oil,tea,receipt", flags("1", "0", ",R{}")),
    "sim.csv": csv("jam,oil,tea", flags("Sim", "Nao")),
    "records.csv": csv("name,food,size", lambda n, basket: f"person {n},{record(n, basket)}"),
    "numbered.csv": csv("id,food,size", lambda n, basket: f"{n},{record(n, basket)}"),
    "gaps.csv": csv("food,size", record) + "jam,\n",
    "orders.json": json.dumps(orders(lambda item: {"qty": 1, "sku": item})),
    "nested.json": json.dumps(orders(lambda item: {"qty": 1, "product": {"price": 2, "sku": item}})),
    "wrapped.json": json.dumps({"page": 1, "orders": orders(lambda item: {"sku": item})}),
    "wrapped_lines.json": json.dumps({"rows": [{"order": n, "item": x} for n, b in enumerate(BASKETS) for x in b]}),
    "maps.json": json.dumps([{"items": dict.fromkeys(basket, 2)} for basket in BASKETS]),
    "bare.json": json.dumps(BASKETS),
    "rest.csv": csv("id,items", lambda n, basket: f"{n},{','.join(basket)}"),
    "spaced.dat": "".join(" ".join(basket) + "\n" for basket in BASKETS),
    "semicolons.csv": csv("items", lambda n, basket: f'"{";".join(basket)}"'),
    "headless.csv": "".join(",".join([*basket, "bag"]) + "\n" for basket in BASKETS),
    "lists.json": json.dumps([{"id": n, "size": "S", "items": b} for n, b in enumerate(BASKETS)]),
    "tree.csv": "product,kind\njam,sweet\ntea,drink\n",
    "names.csv": "product,name\njam,Jam\n",
    "taken.csv": "earlier\n",
}
NO_BASKETS = ("gaps.csv", "maps.json", "rest.csv", "headless.csv", "tree.csv", "names.csv", "taken.csv")
LINES = "lines.csv --basket order --item product"
SHOP = "shop.duckdb lines --basket order --item product"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    with duckdb.connect("shop.duckdb") as connection:
        connection.execute("create table lines as from 'lines.csv'; create table lists as from 'lists.json'")


def said_and_rows(command):
    """What a command says, and its rows; or None for them, if it is refused."""
    words = shlex.split(command)
    done = CliRunner().invoke(program, [*words, *["--format", "jsonl"] * (words[0] != "report")])
    if isinstance(done.exception, sqlmine.InputError):
        return str(done.exception), None
    assert done.exit_code == 0, done.exception
    return done.stderr, [json.loads(line) for line in done.stdout.splitlines()]


def rules_in(rows):
    return {f"{' '.join(row['antecedent'])} > {' '.join(row['consequent'])}": row["count"] for row in rows}


@pytest.mark.parametrize("name", [name for name in FILES if name not in NO_BASKETS])
def test_with_no_shape_the_likeliest_command_gives_the_rules(name):
    said, _ = said_and_rows(f"rules {name}")
    [command] = re.findall(r"^  sqlmine (.*)", said, re.MULTILINE)
    expected = ATTRIBUTE_RULES if name in ("records.csv", "numbered.csv") else RULES
    assert rules_in(said_and_rows(command)[1]) == expected


class Advice(NamedTuple):
    """`first` says `words`. `then` is the command that follows the advice, with `{}` for the group in `words`."""

    first: str
    words: str
    then: str
    expected: object = tuple(RULES.items())


def adding(first, words, more="{}", **expected):
    return Advice(first, words, f"{first} {more}", **expected)


def swapping(first, words, old, new, **expected):
    assert old in first
    return Advice(first, words, first.replace(old, new), **expected)


PAIR = {"jam > tea": 8, "tea > jam": 8}
ADVICE = [
    # Thresholds
    swapping(f"rules {LINES} --min-support 50", r"write (50%)", "50", "{}", expected=PAIR),
    swapping(f"rules {LINES} --min-support 5", r"write (--min-count 5)", "--min-support 5", "{}", expected=PAIR),
    Advice(f"rules {LINES} --min-count 99", r"  sqlmine (.*)", "{}"),
    Advice(f"rules {LINES} --where 'price > 9'", r"  sqlmine (.*)", "{}", expected=2),
    Advice(f"rules {LINES} --exclude tea", r"  sqlmine (.*)", "{}", expected=3),
    Advice(f"profile {LINES}", r"  sqlmine (.*)", "{}"),
    swapping(
        f"rules {LINES} --min-count 8 --sample 0.01", r"needs (--sample [\d.]+)", "--sample 0.01", "{}", expected=PAIR
    ),
    swapping(f"itemsets {LINES} --only closed --sample 0.5", "Leave out --sample", "--sample 0.5", "", expected=3),
    # Shapes
    swapping("rules orders.json --item-list lines", r"as in (--item-list \S+)", "--item-list lines", "{}"),
    swapping("rules lists.json --basket id --item items", "Use (--item-list) in place", "--item ", "{} "),
    Advice("rules lists.json --attributes '*'", "use (--item-list)", "rules lists.json {} items"),
    swapping("rules split.csv --item products", "use (--item-list)", "--item", "{}"),
    adding("rules lines.csv --item product", "needs (--basket) COLS", "{} order"),
    Advice("rules shop.duckdb lists --basket-per-line", "use (--item-list)", "rules shop.duckdb lists {} items"),
    adding("rules sim.csv --one-hot '*'", "with (--present) VALUE", "{} Sim"),
    swapping("rules weka_total.csv --one-hot '*'", "list the other columns in --one-hot", "'*'", "jam,oil,tea"),
    adding("rules counts.csv --one-hot '*'", r"with (--basket \w+)"),
    adding("rules records.csv --attributes '*'", r"with (--basket \w+)", expected=ATTRIBUTE_RULES),
    adding("rules records.csv --attributes '*'", r"add (--bins \S+)\.", expected=ATTRIBUTE_RULES),
    adding("itemsets numbered.csv --attributes '*' --min-count 1 --max-len 1", r"add (--bins \S+)\.", expected=14),
    swapping("rules records.csv --attributes '*'", "list the other", "'*'", "food,size", expected=ATTRIBUTE_RULES),
    adding(
        "rules gaps.csv --attributes '*' --consequent size=S --min-confidence 1",
        "(--where '.*') leaves them out",
        expected={"food=jam > size=S": 8},
    ),
    adding("rules rest.csv", r"give (--basket id --item-list items)"),
    adding("rules piped.csv --item-list products", r"Give (--separator \S+),"),
    Advice("rules headless.csv --exclude bag", r"basket, run sqlmine (.*)", "{}"),
    Advice("rules maps.json --item-list items", r"give (--query .*)", "rules maps.json {}"),
    Advice("rules bare.json --basket-per-line", r"use (--item-list json)", "rules bare.json {}"),
    Advice("rules wrapped_lines.json --basket order --item item", r"  sqlmine (.*)", "{}"),
    *(
        Advice(f"rules wrapped.json --item-list {name}", r"  sqlmine (.*)", "{}")
        for name in ("orders", "lines.sku", "orders.lines.sku")
    ),
    # Bins
    *(
        swapping(
            f"itemsets numbered.csv --attributes id --min-count 1 --bins id={how}", words, how, "{}", expected=rows
        )
        for how, words, rows in [
            ("what", r"(width:5)", 3),
            ("what", r"(quantile:10)", 10),
            ("what", r"or (exact)", 12),
        ]
    ),
    swapping(
        "itemsets numbered.csv --attributes id --min-count 6 --bins id=2",
        r"say (quantile:2)\.",
        "id=2",
        "id={}",
        expected=2,
    ),
    # Sources and columns
    swapping(f"rules {LINES} data", "--query knows it as (data)", "data", "--query 'from {}'"),
    swapping(f"rules {SHOP}".replace("lines", "'select * from lines'"), "use (--query)", "'select", "{} 'select"),
    swapping(f"rules {SHOP}".replace("lines", "line"), "Did you mean '(lines)'", "line", "{}"),
    swapping(f"rules {LINES}s", "Did you mean '(product)'", "products", "{}"),
    swapping(
        "rules lines.csv --basket order --item 'lower(product)'",
        "use (--query)",
        "'lower(product)'",
        "x {} 'select *, lower(product) as x from data'",
    ),
    adding(f"rules {LINES} --label name", "name that with (--labels)", "{} names.csv"),
    swapping(f"rules {LINES} --containing jam,oil", "repeat the option", "jam,oil", "jam --containing oil"),
    swapping(f"rules {LINES} --containing jams", "Did you mean '(jam)'", "jams", "{}", expected=PAIR),
    swapping(
        f"rules {LINES} --by count --query 'select *, 1 as count from data' --min-count 4",
        "Rename yours with --query",
        "count --query 'select *, 1 as count",
        "other --query 'select *, 1 as other",
    ),
    swapping(
        f"itemsets {LINES} --max-len 1 --taxonomy tree.csv --levels kind,product",
        "The first of --levels",
        "kind,product",
        "product,kind",
        expected=5,
    ),
    # Measures
    adding(f"rules {LINES} --sort-by value", "needs (--value) EXPR", "{} price"),
    swapping(f"rules {LINES} --value 'sum(price)'", "amount of one line", "'sum(price)'", "price"),
    swapping(f"rules {LINES} --having 'max(lift) > 1'", "such as ('.*')", "'max(lift) > 1'", "{}", expected={}),
    swapping(f"rules {LINES} --sort-by lift:up", "MEASURE(:asc)", ":up", "{}"),
    # Output
    swapping(f"rules {LINES} --into found", "use (--output)", "--into found", "{} found.csv"),
    adding(f"rules {LINES} --output taken.csv", "Add (--replace)"),
    swapping(f"rules {LINES} --by price --output x.pmml", "one group with (--where)", "--by price", "{} 'price = 2'"),
    adding(f"baskets {LINES}", "needs a rule", "--antecedent tea --consequent jam", expected=12),
]


@pytest.mark.parametrize("advice", ADVICE, ids=lambda advice: advice.words)
def test_following_the_advice(advice):
    said, _ = said_and_rows(advice.first)
    assert (match := re.search(advice.words, said)), said
    said, rows = said_and_rows(advice.then.format(*match.groups()))
    assert rows is not None, said
    if isinstance(advice.expected, int):
        assert len(rows) == advice.expected
    else:
        assert rules_in(rows) == dict(advice.expected)


@pytest.mark.skipif("SQLMINE_DATA" not in os.environ, reason="SQLMINE_DATA is not set")
@pytest.mark.parametrize(
    ("name", "threshold", "itemsets"),
    [
        ("as_saved/item_columns_with_id.csv", "--min-count 32", 100),
        ("as_saved/long_bakery.csv", "--min-support 1%", 63),
        ("as_saved/onehot_sim_nao.csv", "--min-count 2", 127),
        ("as_saved/onehot_true_false.csv", "--min-count 100", 169),
        ("as_saved/padded_store_data.csv", "--min-support 1%", 257),
        ("as_saved/quoted_cell_grocery.csv", "--min-count 2", 41),
        ("as_saved/ragged_market_basket.csv", "--min-support 1%", 257),
        ("retail.dat.gz", "--min-count 200", 2191),
    ],
)
def test_the_likeliest_command_gives_the_known_answer(name, threshold, itemsets):
    said, _ = said_and_rows(f"itemsets {shlex.quote(str(Path(os.environ['SQLMINE_DATA'], name)))} {threshold}")
    [command] = re.findall(r"^  sqlmine (.*)", said, re.MULTILINE)
    assert len(said_and_rows(command)[1]) == itemsets


def test_a_sheet_is_no_table(tmp_path):
    workbook(tmp_path / "book.xlsx", Jan=[["oil"]], Feb=BASKETS)
    [sheet] = re.findall(r"with (--sheet \w+)", said_and_rows("rules book.xlsx Feb --basket-per-line")[0])
    assert rules_in(said_and_rows(f"rules book.xlsx {sheet} --basket-per-line")[1]) == RULES


def test_the_advice_on_stored_rules():
    tree = "--taxonomy tree.csv --levels product,kind"
    assert "stored with --into, or a file saved with --output" in said_and_rows(f"evaluate {SHOP}")[0]
    _, mined = said_and_rows(f"rules {SHOP} {tree} --into found --output found.csv")
    assert "Add --replace" in said_and_rows(f"rules {SHOP} {tree} --into found")[0]
    assert said_and_rows(f"rules {SHOP} {tree} --into found --replace")[1] == mined
    assert "Give --taxonomy and --levels" in said_and_rows(f"evaluate {SHOP} --rules found.csv")[0]
    for rules in ("found", f"found.csv {tree}"):
        assert rules_in(said_and_rows(f"evaluate {SHOP} --rules {rules}")[1]) == rules_in(mined)
    [example] = re.findall(r"such as (--output \S+)\.", said_and_rows("report found.csv")[0])
    assert "only --output FILE.html" in said_and_rows("report found.csv --output x.pmml")[0]
    assert f"{len(mined)} rules" in said_and_rows(f"report found.csv {example}")[0]


def test_the_advice_on_lost_ranges():
    records = "numbered.csv --attributes id,food"
    for file in ("found.csv", "found.parquet"):
        _, mined = said_and_rows(f"rules {records} --bins id=7 --output {file}")
    assert "saved as .parquet" in said_and_rows(f"evaluate {records} --rules found.csv")[0]
    assert rules_in(said_and_rows(f"evaluate {records} --rules found.parquet")[1]) == rules_in(mined) != {}


WAYS_OUT = {
    "raise --min-support or --min-count": "--min-support 40%",
    "set --max-len 3": "--max-len 3",
    "ask about an item with --containing": "--containing 0",
    "raise --min-confidence": "--min-confidence 1",
    "set --max-consequent 1": "--max-consequent 1",
    "use --only closed or maximal": "--only closed",
    "raise --max-rows": "--max-rows 9999",
}


@pytest.mark.parametrize(("command", "limit"), [("itemsets", 60), ("rules", 430)])
def test_each_way_out_of_a_refusal_gives_an_answer(command, limit):
    query = "select b, i from range(64) as x (b), range(6) as y (i) where b >> least(i, 4) & 1 = 1"
    first = f"{command} shop.duckdb --query '{query}' --basket b --item i --min-count 2"
    said, rows = said_and_rows(f"{first} --max-rows {limit}")
    offered = re.search(r"To get an answer, (.*)\.", said)[1].replace(", or ", ", ").split(", ")
    assert rows is None and len(offered) > 3
    for way in offered:
        kept = "" if "--max-rows" in way else f"--max-rows {limit}"
        assert said_and_rows(f"{first} {kept} {WAYS_OUT[way]}")[1], way


def test_every_option_that_a_message_names_exists():
    texts = [
        node.value
        for path in (ROOT / "sqlmine").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    named = {name for text in texts for name in re.findall(r"(?<![\w-])--[a-z][a-z-]*[a-z]", text)}
    assert named - set(map(flag, OPTIONS)) == {"--help"}
