"""What a suite is made of: jobs to time, their figures, and the lines of a table that compare them."""

import os
from dataclasses import dataclass, field
from typing import Any

LINES = {"table": "sales", "basket": "tid", "item": "item"}
RSCRIPT = os.environ.get("SQLMINE_RSCRIPT", "Rscript")


@dataclass(frozen=True, eq=False)
class Job:
    """`task` names a function in tasks/. It is stopped after `cap` seconds, or `patience` times sqlmine's if more."""

    label: str
    task: str
    options: dict[str, Any]
    cap: float = 600
    patience: float = 0
    behind: float = 0  # if set, it is stopped at so many times the time of the fastest rival before it
    data: str | None = None  # if not the case's own
    checkout: str | None = None  # the folder of another version of sqlmine, to run in place of this one


@dataclass(frozen=True)
class Figures:
    """A job that was `stopped` needs more than `seconds`. One that failed has only a `note`."""

    seconds: float | None = None
    megabytes: float | None = None
    rows: int | None = None
    fingerprint: str | None = None
    stopped: bool = False
    note: str = ""
    runs: int = 1

    @property
    def finished(self) -> bool:
        return self.seconds is not None and not self.stopped


@dataclass(frozen=True)
class Line:
    """`ours` against the fastest of `others`. `same` asks for equal rows, and `share` says how many of theirs it has.

    With `first`, it is set against the first of `others`, not the fastest. The other fields are targets.
    """

    ours: Job
    others: list[Job] = field(default_factory=list)
    same: bool = False
    share: bool = False
    first: bool = False
    faster: float | None = None
    slower: float | None = None
    seconds: float | None = None
    megabytes: int | None = None


@dataclass(frozen=True)
class Mean:
    """A geometric mean of speeds, and its target."""

    name: str
    faster: float | None = None


@dataclass(frozen=True)
class Case:
    """Its jobs take turns. `runs` lowers --runs, and `stored` is the options of a table `rules` to mine beforehand.

    Neighbouring cases with the same `mean` give their first lines to it.
    """

    name: str
    data: str
    lines: list[Line]
    runs: int | None = None
    stored: dict[str, Any] | None = None
    mean: Mean | None = None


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
