"""Turns figures into rows, judges them by their targets, and spells them as Markdown."""

import math
from dataclasses import asdict, replace
from statistics import geometric_mean
from typing import Any

from benchmarks.cases import Case, Job, Line
from benchmarks.measure import Figures

Row = dict[str, Any]
HEADER = (
    "| case | run | rows | seconds | MB | against | seconds | MB | ratio | target | met | agree | note |\n"
    "|---|---|--:|--:|--:|---|--:|--:|--:|---|---|---|---|"
)


def judge(case: Case, line: Line, figures: dict[Job, Figures]) -> Row:
    ours = figures[line.ours]
    rival = min(line.others, key=lambda job: figures[job].seconds or math.inf, default=None)
    other = figures.get(rival, Figures())
    speedup = other.seconds / ours.seconds if ours.finished and other.seconds else None
    targets = {}
    if line.faster:
        targets[f"≥ {line.faster:g}× the speed"] = speedup and speedup >= line.faster
    if line.slower:
        targets[f"≤ {line.slower:g}× the time"] = speedup and 1 / speedup <= line.slower
    if line.seconds:
        targets[f"< {line.seconds:g} s"] = ours.finished and ours.seconds < line.seconds
    if line.megabytes:
        targets[f"< {line.megabytes:,} MB"] = ours.finished and ours.megabytes < line.megabytes
    too_soon = other.stopped and line.faster and speedup and speedup < line.faster
    undecided = ours.finished and rival and (not speedup or too_soon)
    prints = [figures[job].fingerprint for job in line.others if line.same and figures[job].finished]
    if line.share and ours.finished and other.rows:
        ours = replace(ours, note=f"found {ours.rows / other.rows:.3%} of {other.rows:,}")
    return {
        "case": case.name,
        "ours": {"label": line.ours.label, **asdict(ours)},
        "other": rival and {"label": rival.label, **asdict(other)},
        "all": {job.label: asdict(figures[job]) for job in line.others},
        "speedup": speedup,
        "as_cost": bool(line.slower),
        "target": ", ".join(targets),
        "met": ours.finished and all(targets.values()) if targets and not undecided else None,
        "agree": all(each == ours.fingerprint for each in prints) if prints and ours.finished else None,
    }


def mean_of(name: str, target: float, rows: list[Row]) -> Row:
    speedups = [row["speedup"] for row in rows]
    speedup = geometric_mean(speedups) if all(speedups) else None
    row = {"case": f"{name}, geometric mean of {len(rows)}", "ours": None, "other": None, "all": {}, "agree": None}
    met = speedup and speedup >= target
    return row | {"speedup": speedup, "as_cost": False, "target": f"≥ {target:g}× the speed", "met": met}


def markdown(row: Row) -> str:
    ours, other = row["ours"] or {}, row["other"] or {}
    notes = [ours.get("note"), other.get("note")]
    if len(row["all"]) > 1:
        notes = [notes[0], ", ".join(f"{label} {_seconds(each) or 'failed'}" for label, each in row["all"].items())]
    verdict = {True: "yes", False: "**NO**", None: ""}
    cells = [row["case"], ours.get("label", ""), _whole(ours.get("rows")), _seconds(ours)]
    cells += [_whole(ours.get("megabytes")), other.get("label", ""), _seconds(other), _whole(other.get("megabytes"))]
    cells += [_ratio(row), row["target"], verdict[row["met"]], verdict[row["agree"]], "; ".join(filter(None, notes))]
    return "| " + " | ".join(" ".join(cell.replace("|", "/").split()) for cell in cells) + " |"


def _whole(number: float | None) -> str:
    return "" if number is None else f"{number:,.0f}"


def _seconds(figures: dict[str, Any]) -> str:
    return f"{'> ' * figures['stopped']}{figures['seconds']:.2f}" if figures.get("seconds") else ""


def _ratio(row: Row) -> str:
    if not row["speedup"]:
        return ""
    stopped = bool(row["other"] and row["other"]["stopped"])
    if row["as_cost"]:
        return f"{'< ' * stopped}{1 / row['speedup']:.2f}× the time"
    return f"{'> ' * stopped}{row['speedup']:.2f}× the speed"
