"""What a suite is made of: jobs to time, and the lines of a table that compare them."""

from dataclasses import dataclass, field
from typing import Any

LINES = {"table": "sales", "basket": "tid", "item": "item"}


@dataclass(frozen=True, eq=False)
class Job:
    """`task` names a function in tasks/. It is stopped after `cap` seconds, or `patience` times sqlmine's if more."""

    label: str
    task: str
    options: dict[str, Any]
    cap: float = 600
    patience: float = 0
    data: str | None = None  # if not the case's own
    checkout: str | None = None  # the folder of another version of sqlmine, to run in place of this one


@dataclass(frozen=True)
class Line:
    """`ours` against the fastest of `others`. `same` asks for equal rows, and `share` says how many of theirs it has.

    The other fields are targets.
    """

    ours: Job
    others: list[Job] = field(default_factory=list)
    same: bool = False
    share: bool = False
    faster: float | None = None
    slower: float | None = None
    seconds: float | None = None
    megabytes: int | None = None


@dataclass(frozen=True)
class Case:
    """Its jobs take turns. `runs` lowers --runs, and `stored` is the options of a table `rules` to mine beforehand.

    Cases with the same `mean`, a name and a target, give their first lines to a geometric mean.
    """

    name: str
    data: str
    lines: list[Line]
    runs: int | None = None
    stored: dict[str, Any] | None = None
    mean: tuple[str, float] | None = None


def sqlmine(label: str, options: dict[str, Any], *, task: str = "python", **limits: Any) -> Job:
    return Job(label, f"ours.{task}", options, **limits)


def at(count: int, confidence: float, **options: Any) -> dict[str, Any]:
    """The options for the rules of the table `sales`."""
    return {**LINES, "min_count": count, "min_confidence": confidence, **options}


PUBLIC = {
    "journey 30": ("journey", at(30, 0.3)),
    "retail 89": ("retail", at(89, 0.5)),
    "retail 9": ("retail", at(9, 0.5)),
    "T10I4D100K 50": ("T10I4D100K", at(50, 0.5)),
    "chess 2300": ("chess", at(2300, 0.9)),
    "online_retail 130": ("online_retail", at(130, 0.5)),
}
ONE = {"max_consequent": 1}
CAPPED = {"memory_limit": "2GB"}
