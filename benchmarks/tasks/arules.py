"""R's arules. R starts before the clock does, and arrays go to it and back as binary files."""

import subprocess
from pathlib import Path
from tempfile import gettempdir

import numpy as np
import pyarrow as pa

from benchmarks.cases import RSCRIPT
from benchmarks.tasks.feeding import SLACK, as_matrix, read_baskets, singletons, store_rules, timed


def rules(database, clock, min_count, min_confidence, **lines):
    folder = Path(gettempdir())
    command = [RSCRIPT, Path(__file__).with_suffix(".R")]
    r = subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    r.stdout.readline()
    with timed(database, clock) as connection:
        baskets, names = read_baskets(connection, **lines)
        total, matrix = len(baskets), as_matrix(baskets)
        matrix.indptr.astype(np.int32, copy=False).tofile(folder / "offsets")
        matrix.indices.astype(np.int32, copy=False).tofile(folder / "codes")
        r.communicate(f"{len(names)} {(min_count - 0.5) / total} {min_confidence - SLACK}\n")
        if r.returncode:
            raise RuntimeError("R could not run arules")
        offsets, bodies, heads = (np.fromfile(folder / name, np.int32) for name in ("starts", "bodies", "heads"))
        support, confidence, lift = np.fromfile(folder / "measures").reshape(3, -1)
        counts = [total * share for share in (support, support / confidence, confidence / lift)]
        store_rules(connection, names, total, pa.ListArray.from_arrays(offsets, bodies), singletons(heads), counts)
