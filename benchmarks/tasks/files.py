"""Data files made from a table, and the workbook reader by itself."""

from pathlib import Path

import duckdb
from python_calamine import CalamineWorkbook


def copy_of(database, table, extension):
    path = Path(database).with_suffix(f".copy.{extension}")
    if not path.exists():
        partial = path.with_suffix(f".partial.{extension}")
        with duckdb.connect(database, read_only=True) as connection:
            if extension == "xlsx":
                connection.table(table).df().to_excel(partial, index=False)
            else:
                connection.execute(f"copy {table} to ?", [str(partial)])
        partial.rename(path)
    return path


def read_workbook(database, clock, table):
    path = copy_of(database, table, "xlsx")
    with clock():
        return {
            "rows": len(CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python())
        }
