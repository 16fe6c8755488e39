"""Lays the steps of a draft out as a script or as one query."""

from collections.abc import Collection, Sequence

from sqlmine.db.draft import Draft, Input, Own
from sqlmine.db.engine import Parts
from sqlmine.db.steps import Step, Table, comment
from sqlmine.sources.tables import table_names

_PREFIX = "sqlmine_"


def script(draft: Draft, result: Step, into: str, columns: Sequence[str], *, replace: bool) -> str:
    """A table for each step. The result is whole before its table is touched."""
    dialect, last = draft.dialect, draft.keep("result", result)
    blocks = []
    for table, step in draft.tables.items():
        statements = [*dialect.create_step, *filter(None, [dialect.analyze * (table != last)])]
        blocks.append(comment(step.purpose) + _filled(statements, table=table, select=_into(draft, step, table)))
    target, listed = draft.stand_in(Input(into)), draft.stand_in(", ".join(map(draft.quoted, columns)))
    select = f"SELECT * INTO {target} FROM {last}" if dialect.selects_into else f"SELECT * FROM {last}"
    storing = dialect.replace if replace else [dialect.create]
    blocks.append("-- Store the result.\n" + _filled(storing, table=target, select=select, columns=listed))
    blocks.append("-- Drop the steps.\n" + "".join(_filled([dialect.drop_step], table=each) for each in draft.tables))
    return _finished(draft, "\n".join(blocks), table_names(into, dialect.name)[0])


def one_query(draft: Draft, result: Step) -> str:
    steps: dict[Step | Table, Step] = {}
    for table, step in draft.tables.items():
        steps |= {each: each for each in step.behind} | {table: step}
    steps |= {each: each for each in result.behind}
    once = draft.dialect.once
    sql = _with(
        [_named(name, step, once) if isinstance(name, Table) else _named(name, step) for name, step in steps.items()]
    )
    return _finished(draft, f"{comment(draft.dialect.caution)}{sql}{comment(result.purpose)}{result.select}\n", None)


def query_of(step: Step) -> str:
    """With the steps behind it that are not tables."""
    return _with([_named(each, each) for each in step.behind]) + step.select


def _into(draft: Draft, step: Step, table: Table) -> str:
    if not draft.dialect.selects_into:
        return query_of(step)
    named = [*(_named(each, each) for each in step.behind), f"step AS (\n{_indented(step.select)}\n)"]
    return f"{_with(named)}SELECT * INTO {table} FROM step"


def _named(name: Step | Table, step: Step, body: str = "(\n{select}\n)") -> str:
    return f"{comment(step.purpose)}{name} AS {body.format(select=_indented(step.select))}"


def _with(named: Collection[str]) -> str:
    return "WITH\n" + ",\n".join(named) + "\n" if named else ""


def _indented(sql: str) -> str:
    return "  " + sql.replace("\n", "\n  ")


def _filled(statements: Sequence[str], **parts: object) -> str:
    return "".join(f"{statement.format(**parts)};\n" for statement in statements)


def _finished(draft: Draft, sql: str, into: Parts | None) -> str:
    dialect = draft.dialect

    def spell(meaning: Input | Own | str) -> str:
        match meaning:
            case Input(typed):
                return draft.quoted(*table_names(typed, dialect.name)[0])
            case Own(name, True) if into and dialect.steps_last:
                return draft.quoted(*into[:-1], f"{_PREFIX}{into[-1]}_{name}")
            case Own(name, is_table):
                return dialect.step_prefix * bool(into and is_table) + _PREFIX + name
        return str(meaning)

    return draft.finished(sql, spell)
