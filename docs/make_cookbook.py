"""The outputs in a page of recipes. Each is what the command just above it prints on the demo shop."""

import io
import re
import shlex
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from sqlmine import cli
from sqlmine.commands.shop import build_demo

_RECIPE = re.compile(r"^```sh\n(sqlmine .+)\n```\n\n<!-- generated: (.+?) -->$", re.MULTILINE)


def _printed(command: str) -> str:
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8") for _ in range(2))
    try:
        with patch("sys.argv", shlex.split(command)), redirect_stdout(out), redirect_stderr(err):
            cli.main()
    except SystemExit as end:
        if end.code:
            err.seek(0)
            raise RuntimeError(f"{command}\n{err.read()}") from None
    out.seek(0)
    return out.read()


def blocks(page: str) -> dict[str, str]:
    recipes = _RECIPE.findall(Path(__file__).with_name(page).read_text(encoding="utf-8"))
    with TemporaryDirectory() as folder, chdir(folder):
        build_demo()
        return {name: f"```text\n{_printed(command)}```" for command, name in recipes}
