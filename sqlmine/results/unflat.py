"""Gives a flat result its lists again."""

from sqlmine.db.engine import Column
from sqlmine.db.quoting import quote
from sqlmine.db.runner import Runner
from sqlmine.model.errors import InputError
from sqlmine.model.kinds import ITEM_LISTS, JOINER, labels_of
from sqlmine.results.flat import list_of
from sqlmine.results.saved_columns import STEPS, NoResult, named_columns
from sqlmine.sources.source import Source


def with_lists(runner: Runner, source: Source, what: str) -> Source:
    """Any other source than a flat result comes back as it is. The result's own names may be in any letter case."""
    columns = {column.name: column for column in source.columns}
    try:
        named = named_columns(list(columns))
    except NoResult:
        return source
    lists = [each.name for each in named if each.role == "joined" and each.name in (*ITEM_LISTS, STEPS)]
    headers = {each.name: each.header for each in named if each.role != "member"}
    if not lists or any(columns[headers[name]].kind == "list" for name in lists):
        return source

    # A column that is all NULL could have any type, so it is left out.
    places = sorted((each for each in named if each.role == "member"), key=lambda each: (len(each.name), each.name))
    counts = runner.aggregate(source.relation, *(f"count({quote(each.header)})" for each in places))
    members: dict[str, list[Column]] = {name: [] for name in lists}
    for each, count in zip(places, counts, strict=True):
        members[str(list_of(each.name, lists))] += [columns[each.header]] * bool(count)
    filled = [column for name in lists if name != STEPS for column in members[name]] or [columns[places[0].header]]
    kind = filled[0].kind if len({column.kind for column in filled}) == 1 else "text"
    kinds = {name: "integer" if name == STEPS else kind for name in lists}
    gathered = runner.step(
        "results/flat/gathered", rows=source.relation, headers=headers, members=members, kinds=kinds, example=filled[0]
    )

    cells = {name: f"cell_{place}" for place, name in enumerate(headers)}
    layout = {"gathered": gathered, "cells": cells, "joiner": JOINER}
    for name, text in zip(lists, runner.one("results/flat/misfit", kinds=kinds, **layout), strict=True):
        if text is not None:
            raise InputError(
                f"{what} has the {name} {text[:80]!r}, but other items in the numbered columns of that row. "
                "One of those columns is missing, or a cell was changed."
            )
    rows = runner.step("results/flat/lists", members=members, labelled={labels_of(n): n for n in lists}, **layout)
    return Source(rows, runner.columns(rows))
