"""Renders the templates in sql/. A user's name goes in through `| quote`, and a user's value through `| literal`."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket

from sqlmine.quoting import literal, quote

_PACKAGE = Path(__file__).parent
_FOLDERS = [_PACKAGE / "sql", _PACKAGE.parent / "sql"]  # in a wheel, and in a checkout


class _CompiledTemplates(FileSystemBytecodeCache):
    """Compiling the templates takes longer than a small run. Like Python's own cache, this one may be unwritable."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


_environment = Environment(
    bytecode_cache=_CompiledTemplates(str(_PACKAGE / "__pycache__")),
    loader=FileSystemLoader(_FOLDERS),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.filters.update(quote=quote, literal=literal)
_environment.globals["numbered"] = lambda pattern, count: [pattern.format(number) for number in range(count)]


def render(template: str, /, **parameters: object) -> str:
    """The SQL of `sql/<template>.sql`."""
    return _environment.get_template(f"{template}.sql").render(parameters).strip()


@cache
def exists(template: str) -> bool:
    return any((folder / f"{template}.sql").is_file() for folder in _FOLDERS)


def macro(template: str, name: str, /, **arguments: object) -> str:
    """The SQL expression that one macro of a template gives."""
    return str(getattr(_environment.get_template(f"{template}.sql").module, name)(**arguments)).strip()
