"""The SQL and the tables of how-it-works.md, taken from real runs. See make_pages.py."""

import re
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import duckdb
from markup import table

import sqlmine
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Step, comment

FIXTURES = Path(__file__).parent.parent / "fixtures" / "lecture"
#: What the page calls a step that the SQL reads, where that is not the name of the step's template.
TABLE_NAMES = {"pairs": "f2", "join": "joined", "prune": "c3", "listed": "itemsets"}
#: The steps whose rows are shown or needed, and which --keep-steps does not keep.
FETCHED = ("frequent", "join")
_STEP_NAME = re.compile(r"sqlmine_[0-9a-f]+_\d+_(\w+)")


@dataclass(frozen=True)
class Made:
    """A step of a run, under the name of its template."""

    name: str
    step: Step
    rows: list[dict]


class Run:
    """Mines a fixture, and remembers each step."""

    def __init__(self, fixture: str, **thresholds: float) -> None:
        self.made: list[Made] = []
        self.connection = duckdb.connect()
        self.connection.read_csv(str(FIXTURES / fixture)).create("lines")
        make_step = Runner.step

        def remember(runner: Runner, template: str, /, **parameters: object) -> Step:
            step, name, rows = make_step(runner, template, **parameters), template.rpartition("/")[2], []
            if name in FETCHED:
                rows = runner.engine.download(runner.sql(step)).read_all().to_pylist()
            self.made.append(Made(name, step, rows))
            return step

        with patch.object(Runner, "step", remember):
            self.result = sqlmine.rules(
                self.connection, "lines", basket="basket", item="item", counting="scan", keep_steps="kept", **thresholds
            )
        self.items = {row["id"]: row["name"] for row in self.first("frequent").rows}

    def first(self, name: str, mentioning: str = "") -> Made:
        for each in self.made:
            if each.name == name and mentioning in each.step.select:
                return each
        raise LookupError(f"The run made no step {name!r} whose SQL mentions {mentioning!r}.")

    def sql(self, name: str, mentioning: str = "") -> str:
        step = self.first(name, mentioning).step
        select = _STEP_NAME.sub(lambda found: TABLE_NAMES.get(found[1], found[1]), step.select)
        return f"```sql\n{comment(step.purpose)}{select}\n```"

    def query(self, select: str) -> str:
        found = self.connection.sql(select)
        return table(found.columns, found.fetchall())

    def kept(self, name: str) -> str:
        return self.query(f"from kept.{name} order by all")

    def joined(self, length: int) -> str:
        columns = [f"item_{place}" for place in range(1, length + 1)]
        rows = self.first("join", columns[-1]).rows
        return table(columns, sorted([self.items[row[column]] for column in columns] for row in rows))

    def rules(self, consequent_length: int) -> str:
        columns = ["antecedent", "consequent", "count", "antecedent_count", "confidence", "lift"]
        rules = [rule for rule in self.result if len(rule.consequent) == consequent_length]
        return table(columns, ([getattr(rule, column) for column in columns] for rule in rules))

    def levels(self) -> str:
        counts = [(each.level, each.joined, each.candidates, each.frequent) for each in self.result.summary.levels]
        return table(["level", "joined", "after pruning", "frequent"], counts)


def blocks() -> dict[str, str]:
    five = Run("five_baskets.csv", min_count=2, min_confidence=0.5)
    other = Run("join_and_prune.csv", min_count=1)
    with five.connection, other.connection:
        return {
            "baskets": five.query("select basket, list(item order by item) as items from lines group by 1 order by 1"),
            "ids": table(["id", "item"], sorted(five.items.items())),
            **{name: five.kept(name) for name in ("f1", "f2", "c3", "f3")},
            "join.sql": five.sql("join", "item_3"),
            "joined": five.joined(3),
            "prune.sql": five.sql("prune"),
            "scan.sql": five.sql("scan"),
            "levels": five.levels(),
            "rules.sql": five.sql("rules"),
            "rules with one item on the right": five.rules(1),
            "rules with two items on the right": five.rules(2),
            "other f3": other.kept("f3"),
            "other joined": other.joined(4),
            "other c4": other.kept("c4"),
        }
