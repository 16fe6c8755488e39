"""Renders the templates in sql/. A user's name goes in through `| quote`, and a user's value through `| literal`."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sqlmine.quoting import literal, quote

_PACKAGE = Path(__file__).parent
_IN_WHEEL, _IN_CHECKOUT = _PACKAGE / "sql", _PACKAGE.parent / "sql"

_environment = Environment(
    loader=FileSystemLoader([_IN_WHEEL, _IN_CHECKOUT]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.filters.update(quote=quote, literal=literal)


def render(template: str, /, **parameters: object) -> str:
    """The SQL of `sql/<template>.sql`."""
    return _environment.get_template(f"{template}.sql").render(parameters).strip()
