"""Runs the command line as a user would."""

import os
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from click.testing import CliRunner

from sqlmine import cli

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "sqlmine"]
SHAPE = ["--basket", "basket", "--item", "item"]


def sqlmine_cli(*arguments, cwd="."):
    """In this process, which saves the time that Python takes to start."""
    line, status = ["sqlmine", *map(str, arguments)], 0
    with chdir(cwd), patch.object(sys, "argv", line), CliRunner().isolation() as (out, err, _):
        try:
            cli.main()
        except SystemExit as exit:
            status = exit.code
        sys.stdout.flush()
        return subprocess.CompletedProcess(line, status, out.getvalue().decode(), err.getvalue().decode())


def sqlmine_process(*arguments, env=None, **options):
    """In a process of its own, for what concerns signals, limits, locks or the environment."""
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})}
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], env=environment, capture_output=True, encoding="utf-8", **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done
