"""Times the jobs of a case in turns, each run in a fresh process.

This process imports no database, because a child's peak memory starts from its parent's.
"""

import json
import math
import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

import psutil

from benchmarks.cases import Case, Figures, Job, Line, sqlmine

ROOT = Path(__file__).parent.parent
_MOST_MEMORY = psutil.virtual_memory().total // 2
_MANY_TIMES = 4
_NEARLY_AS_FAST = 1.25
_LEAST_SCALED_COUNT = 10
_LEAST_CAP = 2


@dataclass(frozen=True)
class Bench:
    work: Path
    runs: int
    scale: float
    cap: float | None

    def database(self, name: str) -> Path:
        path = self.work / f"scale_{self.scale:g}" / (re.sub(r"\W+", "_", name) + ".duckdb")
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            command = [sys.executable, "-m", "benchmarks.data", name, str(self.scale), path]
            if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
                sys.exit(f"Could not build {path}.")
        return path

    def measure(self, case: Case) -> dict[Job, Figures]:
        """Medians. A rival that is far behind runs once."""
        if case.stored:
            self._run(case, sqlmine("mining", case.stored | {"into": "rules", "replace": True}), 600, False)
        runs: dict[Job, list[Figures]] = {}
        compared = {job for line in case.lines if line.same for job in (line.ours, *line.others)}
        for line in case.lines:
            for job in (line.ours, *line.others):
                if job not in runs:
                    cap = job.cap if job is line.ours else self._cap(job, line, runs)
                    runs[job] = [self._run(case, job, cap, job in compared)]
        again = [
            job for job in runs if runs[job][0].finished and any(_is_close(job, line, runs) for line in case.lines)
        ]
        for _ in range(min(self.runs, case.runs or self.runs) - 1):
            for job in again:
                runs[job].append(self._run(case, job, 2 * runs[job][0].seconds + job.cap, False))
        return {job: _middle(figures) for job, figures in runs.items()}

    def _cap(self, rival: Job, line: Line, runs: dict[Job, list[Figures]]) -> float:
        before = [runs[job][0].seconds for job in line.others if job in runs and runs[job][0].finished]
        if rival.behind and before:
            return self.cap or max(_LEAST_CAP, rival.behind * min(before))
        return self.cap or max(rival.cap, rival.patience * (runs[line.ours][0].seconds or 0))

    def _run(self, case: Case, job: Job, cap: float, compare: bool) -> Figures:
        options = dict(job.options)
        if count := options.get("min_count"):
            options["min_count"] = max(math.ceil(count * self.scale), min(count, _LEAST_SCALED_COUNT))
        database = str(self.database(job.data or case.data))
        order = {"task": job.task, "database": database, "options": options, "cap": cap, "compare": compare}
        order["checkout"] = job.checkout
        with tempfile.TemporaryDirectory(dir=self.work) as folder:
            os.chmod(folder, 0o755)  # PostgreSQL may run as another user
            answer, log = Path(folder, "figures.json"), Path(folder, "log")
            status = _supervise([sys.executable, "-m", "benchmarks.worker", answer], json.dumps(order), log)
            if status == 0:
                return Figures(**json.loads(answer.read_text()))
            if status == -signal.SIGALRM:
                return Figures(cap, stopped=True, note=f"{job.label} was stopped")
            if status is None:
                return Figures(note=f"{job.label} passed {_MOST_MEMORY / 2**30:.0f} GB")
            print(text := log.read_text(errors="replace").strip()[-1000:], file=sys.stderr)
            return Figures(note=f"{job.label} FAILED: {text.splitlines()[-1] if text else status}")


def _supervise(command: list, order: str, log: Path) -> int | None:
    """The exit status, or None if the process and its children took too much memory."""
    environment = os.environ | {"TMPDIR": str(log.parent)}
    with log.open("w") as output:
        streams = {"stdin": subprocess.PIPE, "stdout": output, "stderr": output}
        process = psutil.Popen(command, cwd=ROOT, env=environment, text=True, start_new_session=True, **streams)
    try:
        with process.stdin:
            process.stdin.write(order)
        while True:
            with suppress(psutil.TimeoutExpired):
                return int(process.wait(0.5))
            with suppress(psutil.Error):
                if sum(each.memory_info().rss for each in [process, *process.children(True)]) > _MOST_MEMORY:
                    return None
    finally:
        with suppress(psutil.Error):  # first let it stop a server that it started
            process.send_signal(signal.SIGINT)
            process.wait(10)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _is_close(job: Job, line: Line, runs: dict[Job, list[Figures]]) -> bool:
    seconds = {each: runs[each][0].seconds or math.inf for each in (line.ours, *line.others)}
    if job not in line.others:
        return job is line.ours
    if line.first and job is line.others[0]:
        return True
    if len(line.others) > 1:
        return seconds[job] <= _NEARLY_AS_FAST * min(seconds[each] for each in line.others)
    return seconds[job] < _MANY_TIMES * seconds[line.ours]


def _middle(runs: list[Figures]) -> Figures:
    if unfinished := [each for each in runs if not each.finished]:
        return unfinished[0]
    seconds, megabytes = median(each.seconds for each in runs), max(each.megabytes for each in runs)
    return replace(runs[0], seconds=seconds, megabytes=megabytes, runs=len(runs))
