"""Lays the steps of a draft out as dbt models, with a schema file."""

import json
import re
from collections.abc import Mapping

from sqlmine.db.draft import Draft, Input, Own
from sqlmine.db.steps import Step, comment
from sqlmine.model.errors import InputError
from sqlmine.plain.forms import query_of

#: Every file starts so, after the sign of a comment.
MARK = "Written by sqlmine"
_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)


def models(
    draft: Draft, result: Step, into: str, header: str, columns: Mapping[str, str], filled: list[str]
) -> dict[str, str]:
    """The text of each file, by its name. `columns` describes the result's, and those `filled` are never NULL."""
    if not _NAME.fullmatch(into):
        raise InputError(f"With --dbt, --into names a model, so it holds only letters, digits and _, not {into!r}.")

    def spell(meaning: Input | Own | str) -> str:
        match meaning:
            case Input(typed):
                return _reference(typed)
            case Own(name, is_table):
                return _reference(f"{into}__{name}") if is_table else f"sqlmine_{name}"
        return _as_text(str(meaning))

    analyze = draft.dialect.analyze.format(table="{{ this }}")
    config = "{{ config(materialized='table'" + f", post_hook={analyze!r}" * bool(analyze) + ") }}"
    steps = {f"{into}__{draft.meaning(table).name}": step for table, step in draft.tables.items()}
    for name in (name for name in steps if len(name + "__dbt_backup") > draft.dialect.longest_name):
        raise InputError(f"The model {name} has too long a name for {draft.dialect.name}. Shorten --into.")
    files = {
        f"{name}.sql": (_as_text(comment(header)) if name == into else comment(step_mark(into)))
        + f"{config}\n\n{draft.finished(comment(step.purpose) + query_of(step), spell)}\n"
        for name, step in (steps | {into: result}).items()
    }
    return files | {f"{into}.yml": _schema(into, header, columns, filled, steps)}


def step_mark(into: str) -> str:
    return f"{MARK}, as a step of {into}."


def _reference(typed: str) -> str:
    """A model, or with a dot a table of a source."""
    parts = typed.split(".")
    if len(parts) > 2 or not all(map(_NAME.fullmatch, parts)):
        raise InputError(f"With --dbt, a table is a model's name or SOURCE.TABLE, not {typed!r}.")
    return f"{{{{ {'ref' if len(parts) == 1 else 'source'}({', '.join(map(repr, parts))}) }}}}"


def _as_text(text: str) -> str:
    """What Jinja renders as this text. It would take these braces for its own, and change a carriage return."""
    return re.sub(r"\{(?=[{%#])|\r", lambda match: f"{{{{ {match[0]!r} }}}}", text)


def _schema(into: str, header: str, columns: Mapping[str, str], filled: list[str], steps: Mapping[str, Step]) -> str:
    def description(text: str) -> str:
        return f"description: {json.dumps(_as_text(text))}"

    lines = [
        f"# {MARK}.",
        "version: 2",
        "",
        "models:",
        f"  - name: {into}",
        f"    {description(header)}",
        "    columns:",
    ]
    for name, about in columns.items():
        lines += [f"      - name: {name}", f"        {description(about)}"]
        lines += ["        data_tests: [not_null]"] * (name in filled)
    for name, step in steps.items():
        lines += [f"  - name: {name}", f"    {description(step.purpose)}"]
    return "\n".join(lines) + "\n"
