"""Renders the templates in sql/. A user's name goes in through `| quote`, and a user's value through `| literal`.

A template sees only what it is passed, and `spell`: the macros for what engines spell differently.
"""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket

from sqlmine.db.quoting import as_text, literal, order_by, quote
from sqlmine.model.shares import for_counts

#: A call that starts so stands for a macro of an engine's own, which takes its place when the SQL is translated.
OWN_SPELLING = "sqlmine_spell_"

_PACKAGE = Path(__file__).parent.parent
_FOLDERS = [_PACKAGE / "sql", _PACKAGE.parent / "sql"]  # in a wheel, and in a checkout


class _CompiledTemplates(FileSystemBytecodeCache):
    """Compiling the templates takes longer than a small run. Like Python's own cache, this one may be unwritable."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


class Spell:
    """Each macro of sql/db/spellings.sql, unless the engine has its own in spellings.<engine>.sql beside it."""

    def __init__(self, engine: str) -> None:
        self._engine = engine

    def __getattr__(self, name: str) -> Any:
        default = getattr(_macros("db/spellings", self._engine), name)
        if own_spelling(self._engine, name) is None:
            return lambda *arguments: str(default(*arguments)).strip()
        return lambda *arguments: f"{OWN_SPELLING}{name}({', '.join(map(str, arguments))})"


@cache
def _environment(engine: str) -> Environment:
    environment = Environment(
        bytecode_cache=_CompiledTemplates(str(_PACKAGE / "__pycache__")),
        loader=FileSystemLoader(_FOLDERS),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(quote=quote, literal=literal, as_text=as_text, order_by=order_by, for_counts=for_counts)
    environment.globals["numbered"] = lambda pattern, count: [pattern.format(number) for number in range(count)]
    environment.globals["spell"] = Spell(engine)
    return environment


@cache
def _for_engine(template: str, engine: str) -> str:
    """NAME.<engine>.sql, where there is one, takes the place of NAME.sql."""
    own = f"{template}.{engine}"
    return own if any((folder / f"{own}.sql").is_file() for folder in _FOLDERS) else template


def _macros(template: str, engine: str) -> Any:
    return _environment(engine).get_template(f"{template}.sql").module


def own_spelling(engine: str, name: str) -> Any:
    """An engine's own macro of that name, or None."""
    template = _for_engine("db/spellings", engine)
    return getattr(_macros(template, engine), name, None) if template != "db/spellings" else None


def render(template: str, engine: str = "duckdb", /, **parameters: object) -> str:
    """The SQL of `sql/<template>.sql`."""
    return _environment(engine).get_template(f"{_for_engine(template, engine)}.sql").render(parameters).strip()


def macro(template: str, name: str, engine: str = "duckdb", /, **arguments: object) -> str:
    """The SQL that one macro of a template gives."""
    return str(getattr(_macros(_for_engine(template, engine), engine), name)(**arguments)).strip()
