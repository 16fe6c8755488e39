"""The command line. Results go to standard output; progress and the summary to standard error."""

import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

import click

from sqlmine import api
from sqlmine.commands.delivery import run
from sqlmine.commands.keywords import KEYWORDS
from sqlmine.commands.options import OPTIONS, command_line, help_of, options_of, parse
from sqlmine.commands.shop import DEMO_FILE, DEMO_OPTIONS, DEMO_TABLE, build_demo
from sqlmine.model import values
from sqlmine.model.errors import Interrupted, SqlmineError
from sqlmine.model.version import __version__
from sqlmine.model.words import flag
from sqlmine.results.preview import Preview, printable


class _Command(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [each for each in self.params if isinstance(each, click.Option) and not each.hidden]
        for section, members in groupby(options, key=lambda each: OPTIONS[each.name or ""].section):
            with formatter.section(section):
                formatter.write_dl([record for each in members if (record := each.get_help_record(ctx))])


def purpose_of(command: str) -> str:
    return str(getattr(api, command).__doc__).partition("\n")[0]


def _option(name: str, command: str) -> click.Option:
    """A command reads every option, so that it can say why it refuses one."""
    how: dict[str, Any] = {"help": help_of(name, command), "hidden": name not in options_of(command)}
    if OPTIONS[name].read is values.flag:
        return click.Option([flag(name)], is_flag=True, **how)
    return click.Option([flag(name)], metavar=OPTIONS[name].metavar, multiple=True, **how)


def _typed(name: str, value: Any) -> Any:
    """Click gathers every use of an option, so that a second use is never silently dropped."""
    read = OPTIONS[name].read
    if read in (values.flag, values.repeated):
        return value
    if len(value) > 1 and read is not values.names:
        raise click.UsageError(f"{flag(name)} is given more than once.")
    return ",".join(value) if value else None


def _command(name: str) -> click.Command:
    def callback(database: str, table: str | None, **options: Any) -> None:
        _run(name, database, table, {each: _typed(each, value) for each, value in options.items()})

    arguments = [
        click.Argument(["database"]),
        click.Argument(["table"], required=False, metavar="[RULES]" if name == "report" else None),
    ]
    options = [_option(each, name) for each in OPTIONS]
    about = "DATABASE is a .duckdb file, a data file or folder, postgresql://…, sc://… or spark:MASTER."
    return _Command(name, params=[*arguments, *options], callback=callback, help=f"{purpose_of(name)}\n\n{about}")


def _compile() -> click.Command:
    def callback(kind: str, table: str | None, **options: Any) -> None:
        from sqlmine.commands.compiling import compile_sql

        compiled = compile_sql(kind, table, {each: _typed(each, value) for each, value in options.items()})
        if not compiled.note:
            click.echo(compiled.text.encode(), nl=False)
        elif not options["quiet"]:
            _say(compiled.note)

    arguments = [click.Argument(["kind"], metavar="rules|itemsets"), click.Argument(["table"], required=False)]
    options = [_option(each, "compile") for each in OPTIONS]
    return _Command("compile", params=[*arguments, *options], callback=callback, help=purpose_of("compile"))


def _run(command: str, database: str, table: str | None, keywords: dict[str, Any]) -> None:
    options = parse(command, keywords)
    previews: list[Preview] = []
    with _progress("quiet" in options.given) as progress:
        summary = run(database, table, options, progress=progress, show=previews.extend).summary
    for number, preview in enumerate(previews):
        if number:
            print()
        if sys.stdout.isatty():
            from rich.console import Console

            preview.print(Console())
        else:
            print(preview.text())
    sys.stdout.flush()
    if "quiet" not in options.given:
        _say(str(summary))


@contextmanager
def _progress(quiet: bool) -> Iterator[Callable[[str], None]]:
    """Shows what the run is doing, on a terminal. An empty text ends that."""
    if quiet or not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.live import Live
    from rich.spinner import Spinner
    from rich.text import Text

    spinner = Spinner("dots")
    with Live(spinner, console=Console(stderr=True), transient=True, redirect_stdout=False) as live:
        yield lambda text: spinner.update(text=Text(text)) if text else live.stop()


def _say(text: str) -> None:
    click.echo("\n".join(map(printable, text.split("\n"))), err=True)


@click.group(
    commands=[_compile() if name == "compile" else _command(name) for name in KEYWORDS],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
@click.version_option(__version__, prog_name="sqlmine")
def program() -> None:
    """Exact association-rule mining that runs as SQL where the data lives. Start with: sqlmine demo"""


@program.command()
def demo() -> None:
    """Build a made-up shop in demo.duckdb, and mine it."""
    build_demo()
    _run("rules", DEMO_FILE, DEMO_TABLE, DEMO_OPTIONS)
    _say(f"That was:\n  {command_line('rules', [DEMO_FILE, DEMO_TABLE], parse('rules', DEMO_OPTIONS).given)}")


def main() -> None:
    logging.getLogger("sqlglot").setLevel(logging.ERROR)
    try:
        program.main(prog_name="sqlmine", standalone_mode=False, windows_expand_args=False)
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        _say("Interrupted.")
        sys.exit(Interrupted.exit_status)
    except SqlmineError as error:
        _say(f"Error: {error}")
        sys.exit(error.exit_status)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails again
        _say(f"Error: {error}")
        sys.exit(1)
