"""The text of options.md, from the table of options. This module writes nothing: run make_pages.py."""

from itertools import groupby

from sqlmine.cli import purpose_of
from sqlmine.commands.keywords import KEYWORDS
from sqlmine.commands.options import OPTIONS, commands_of, help_of
from sqlmine.model.words import flag

INTRODUCTION = """\
# Commands and options

```text
sqlmine COMMAND DATABASE [TABLE] [options]
sqlmine compile rules|itemsets [TABLE] [options]
```

| command | |
|---|---|
{commands}
| `demo` | Build a made-up shop in demo.duckdb, and mine it. |

Each command is a Python function of the same name, and each option a keyword: `--min-support` is `min_support`.
An option that repeats or takes several columns takes a list.

| placeholder | |
|---|---|
| COLS | Columns, separated by commas, in any letter case. Double-quote a name that holds a comma. |
| TABLE, RULES | A table or view, with schema and catalog if needed. In an option, also a file or a data frame. |
| ITEM | One item, commas and all, or its label. `column=*` is every item of an attribute or a taxonomy level. |
| TIME | `45s`, `30m`, `12h`, `7d` or `2w`; a plain number where `--time` is a number. |
| SHARE | `0.05`, `5%` or `1/20`. It is exact, and inclusive. |
"""


def _commands(option: str) -> str:
    """The commands that take an option."""
    taking = commands_of(option)
    others = [name for name in KEYWORDS if name not in taking]
    return "all" if not others else f"all but {', '.join(others)}" if len(others) < 4 else ", ".join(taking)


def page():
    lines = [INTRODUCTION.format(commands="\n".join(f"| `{name}` | {purpose_of(name)} |" for name in KEYWORDS))]
    for section, options in groupby(OPTIONS.items(), key=lambda each: each[1].section):
        lines += [f"## {section}", "", "| option | | commands |", "|---|---|---|"]
        for name, option in options:
            lines.append(f"| `{f'{flag(name)} {option.metavar}'.strip()}` | {help_of(name)} | {_commands(name)} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    raise SystemExit("To write options.md, run docs/make_pages.py.")
