"""Run benchmark suites and print their tables; or, with `chart FILE.json`, draw the saved figures of peers."""

import argparse
import json
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import groupby
from pathlib import Path

from benchmarks import table, table_of_peers
from benchmarks.cases import Case, Line, Mean
from benchmarks.measure import Bench

SUITES = (
    "peers",
    "extra",
    "features",
    "answers",
    "sequences",
    "compiled",
    "plans",
    "files",
    "engines",
    "wide",
    "scale",
    "limits",
)
_NOISE = 1.1


def rows_of(bench: Bench, cases: list[Case]) -> Iterator[table.Row]:
    for mean, group in groupby(cases, lambda case: case.mean):
        firsts = []
        for case in group:
            figures = bench.measure(case)
            rows = [table.judge(case, line, figures) for line in case.lines]
            yield from rows
            firsts.append(rows[0])
        if mean:
            yield table.mean_of(mean, firsts)


def without(case: Case, peers: list[str]) -> Case:
    """A line keeps the rival that it is set against."""
    lines = [
        replace(line, others=[*line.others[:1], *(job for job in line.others[1:] if job.label not in peers)])
        for line in case.lines
    ]
    return replace(case, lines=lines)


def beside(case: Case, checkout: Path) -> Case:
    """The case with each of sqlmine's jobs set against the same job of another version."""
    jobs = {line.ours: line.same for line in case.lines}
    other = {job: replace(job, label=checkout.name, checkout=str(checkout.resolve())) for job in jobs}
    lines = [Line(job, [other[job]], same=same, slower=_NOISE) for job, same in jobs.items()]
    return replace(case, lines=lines, mean=Mean("all cases", 1))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("suites", nargs="+", metavar="SUITE", help=", ".join(SUITES))
    add("--only", default="", metavar="PATTERN", help="the cases whose name holds this regular expression")
    add("--without", action="append", default=[], metavar="PEER", help="leave this peer out; pyfim always runs")
    add("--runs", type=int, default=3, metavar="N", help="runs of each job, of which the median counts (3)")
    add("--work", type=Path, default=Path(tempfile.gettempdir(), "sqlmine-benchmarks"), metavar="FOLDER")
    add("--json", type=Path, metavar="FILE", help="save the figures here")
    add("--cap", type=float, metavar="SECONDS", help="stop every rival after this long, in place of its own cap")
    add("--scale", type=float, default=1, metavar="SHARE", help="shrink the data and the counts, to try a suite out")
    add("--beside", type=Path, metavar="FOLDER", help="compare with the sqlmine in this checkout, not with the peers")
    arguments = parser.parse_args()
    if arguments.suites[0] == "chart" and len(arguments.suites) == 2:
        print(import_module("benchmarks.chart").draw(Path(arguments.suites[1])))
        return
    if unknown := set(arguments.suites) - set(SUITES):
        parser.error(f"there is no suite {unknown.pop()!r}; choose from {', '.join(SUITES)}")
    bench = Bench(arguments.work.resolve(), arguments.runs, arguments.scale, arguments.cap)
    saved = defaultdict(list)
    for name in arguments.suites:
        suite = import_module(f"benchmarks.suites.{name}")
        header, markdown = table.HEADER, table.markdown
        if hasattr(suite, "PEERS") and not arguments.beside:
            peers = [suite.PEERS[0], *(peer for peer in suite.PEERS[1:] if peer not in arguments.without)]
            header, markdown = table_of_peers.header(peers), partial(table_of_peers.markdown, peers=peers)
        print(f"\n## {name}\n\n{suite.__doc__.strip()}\n\n{header}", flush=True)
        cases = [without(case, arguments.without) for case in suite.CASES if re.search(arguments.only, case.name)]
        for row in rows_of(bench, [beside(case, arguments.beside) for case in cases] if arguments.beside else cases):
            print(markdown(row), flush=True)
            saved[name].append(row)
            if arguments.json:
                arguments.json.write_text(json.dumps(saved, indent=1))


if __name__ == "__main__":
    main()
