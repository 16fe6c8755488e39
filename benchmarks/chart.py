"""Draws the peers suite: for each data set, every peer's time as a multiple of sqlmine's on the same job."""

import json
from collections import defaultdict
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

_PEERS = {
    "pyfim": ("pyfim (C)", "#0072b2", "o"),
    "arules": ("arules (R, C)", "#009e73", "s"),
    "rusket": ("rusket (Rust)", "#d55e00", "D"),
    "fastapriori": ("fastapriori (Rust)", "#cc79a7", "^"),
}


def draw(saved: Path) -> Path:
    cases = defaultdict(list)
    for row in json.loads(saved.read_text())["peers"]:
        if row["speedup"] and row["all"]:
            cases[row["case"]].append(row)
    figure = Figure(figsize=(9, 1.8 + 0.42 * len(cases)), layout="constrained")
    axes = figure.subplots()
    for place, rows in enumerate(cases.values()):
        timed = [(row["ours"], *each) for row in rows for each in row["all"].items() if each[1]["seconds"]]
        for ours, peer, figures in timed:
            _, colour, marker = _PEERS[peer]
            x, y = figures["seconds"] / ours["seconds"], place + 0.1 * (list(_PEERS).index(peer) - 1.5)
            axes.plot(x, y, marker, color=colour, markersize=7, fillstyle="none" if figures["stopped"] else "full")
    axes.axvline(1, color="black")
    axes.set_xscale("log")
    low, high = axes.get_xlim()
    ticks = [step * 10**power for power in range(-2, 4) for step in (1, 2, 5) if low <= step * 10**power <= high]
    axes.set_xticks(ticks, ["sqlmine" if tick == 1 else f"{tick:g}×" for tick in ticks])
    axes.minorticks_off()
    axes.set_yticks(
        range(len(cases)), [f"{name}  ({rows[0]['ours']['seconds']:.2f} s)" for name, rows in cases.items()]
    )
    axes.set_ylim(len(cases) - 0.5, -0.5)
    axes.set_xlabel("A peer's time, as a multiple of sqlmine's. Right of the line, sqlmine is faster.")
    axes.set_ylabel("Data (sqlmine's time)")
    axes.grid(color="#e5e5e5")
    axes.spines[["top", "right"]].set_visible(False)
    shown = [_PEERS[peer] for peer in _PEERS if any(peer in row["all"] for rows in cases.values() for row in rows)]
    keys = [Line2D([], [], ls="", color=colour, marker=marker, label=name) for name, colour, marker in shown]
    keys.append(Line2D([], [], ls="", color="grey", marker="o", fillstyle="none", label="stopped unfinished"))
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys), frameon=False)
    figure.suptitle("From a table in DuckDB to a stored result", fontweight="bold")
    figure.savefig(picture := saved.with_suffix(".png"), dpi=100)
    return picture
