"""Turns figures into rows, judges them by their targets, and spells them as Markdown."""

import math
from dataclasses import asdict, replace
from statistics import geometric_mean
from typing import Any

from benchmarks.cases import Case, Figures, Job, Line, Mean

Row = dict[str, Any]
VERDICT = {True: "yes", False: "**NO**", None: ""}
HEADER = (
    "| case | run | rows | seconds | MB | against | seconds | MB | ratio | target | met | agree | note |\n"
    "|---|---|--:|--:|--:|---|--:|--:|--:|---|---|---|---|"
)


def judge(case: Case, line: Line, figures: dict[Job, Figures]) -> Row:
    """`speedup` is our speed as a multiple of the rival's, and `lead` of the fastest of the others'."""
    ours = figures[line.ours]
    fastest = min(line.others, key=lambda job: figures[job].seconds or math.inf, default=None)
    rival = line.others[0] if line.first else fastest
    other, best = (figures.get(job, Figures()) for job in (rival, fastest))
    speedup, lead = (each.seconds / ours.seconds if ours.finished and each.seconds else None for each in (other, best))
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
        "lead": lead,
        "at_least": {"speedup": other.stopped, "lead": best.stopped},
        "as_cost": bool(line.slower),
        "target": ", ".join(targets),
        "met": ours.finished and all(targets.values()) if targets and not undecided else None,
        "agree": all(each == ours.fingerprint for each in prints) if prints and ours.finished else None,
    }


def mean_of(mean: Mean, rows: list[Row]) -> Row:
    row = {"case": f"{mean.name}, geometric mean (worst) of {len(rows)}", "ours": None, "other": None, "all": {}}
    row |= {"worst": {}, "at_least": {}, "as_cost": False, "agree": None, "target": "", "met": None}
    for kind in ("speedup", "lead"):
        multiples = [each[kind] for each in rows]
        row[kind], row["worst"][kind] = (geometric_mean(multiples), min(multiples)) if all(multiples) else (None, None)
        row["at_least"][kind] = any(each["at_least"][kind] for each in rows)
    if mean.faster:
        row |= {"target": f"≥ {mean.faster:g}× the speed", "met": row["speedup"] and row["speedup"] >= mean.faster}
    return row


def markdown(row: Row) -> str:
    ours, other = row["ours"] or {}, row["other"] or {}
    notes = [ours.get("note"), other.get("note")]
    if len(row["all"]) > 1:
        notes = [notes[0], ", ".join(f"{label} {seconds(each) or 'failed'}" for label, each in row["all"].items())]
    cells = [row["case"], ours.get("label", ""), whole(ours.get("rows")), seconds(ours)]
    cells += [whole(ours.get("megabytes")), other.get("label", ""), seconds(other), whole(other.get("megabytes"))]
    cells += [_ratio(row), row["target"], VERDICT[row["met"]], VERDICT[row["agree"]], "; ".join(filter(None, notes))]
    return as_line(cells)


def as_line(cells: list[str]) -> str:
    return "| " + " | ".join(" ".join(cell.replace("|", "/").split()) for cell in cells) + " |"


def whole(number: float | None) -> str:
    return "" if number is None else f"{number:,.0f}"


def seconds(figures: dict[str, Any]) -> str:
    return f"{'> ' * figures['stopped']}{figures['seconds']:.2f}" if figures.get("seconds") else ""


def _ratio(row: Row) -> str:
    if not row["speedup"]:
        return ""
    stopped = row["at_least"]["speedup"]
    if row["as_cost"]:
        return f"{'< ' * stopped}{1 / row['speedup']:.2f}× the time"
    worst = f" ({row['worst']['speedup']:.2f})" if "worst" in row else ""
    return f"{'> ' * stopped}{row['speedup']:.2f}× the speed{worst}"
