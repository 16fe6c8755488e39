"""What is known of each item: its label, and its value in the column of --across or --within."""

from sqlmine.db.runner import Runner
from sqlmine.db.steps import Table
from sqlmine.items.shapes import Lines, fact_cell
from sqlmine.items.taxonomy import matching, with_any_spaces
from sqlmine.model.specs import InputSpec
from sqlmine.sources.local import is_side_file
from sqlmine.sources.side_tables import lookup_source
from sqlmine.sources.source import Source


def read_facts(runner: Runner, source: Source, lines: Lines, tally: Table, spec: InputSpec) -> dict[str, Table]:
    """For each of those options, a table of name (as text) and label: the item's commonest value."""
    facts = spec.labelling.facts
    if spec.labelling.labels is None:
        given = {"source": lines.relation, "name": "item", "to_text": True, "weighted": lines.weighted}
        return {option: runner.table("items/labels", label=f"fact_{option}", **given) for option in facts}
    key = spec.shape.item_list or spec.shape.item[0]
    named = [name for names in facts.values() for name in names]
    table = lookup_source(runner, spec.labelling.labels, [key, *named], spec.file, source)
    cells = {option: fact_cell(table, names, option) for option, names in facts.items()}
    name = matching(table.column(key, "labels"), lines.kind)
    if lines.kind == "text" and (source.is_file or is_side_file(spec.labelling.labels)):
        table = with_any_spaces(runner, table, table.pick([key, *named], "labels"), tally)
    return {
        option: runner.table("items/labels", source=table.relation, weighted=False, name=name, label=cell)
        for option, cell in cells.items()
    }
