"""Mining a data file: beside the same lines in a table, and a workbook beside its reader alone."""

from benchmarks.cases import Case, Job, Line, at, sqlmine

_LARGE = at(500, 0.5)
_INVOICES = at(130, 0.5, basket="InvoiceNo", item="StockCode")


def _file(extension, options):
    return sqlmine(f".{extension}", options | {"extension": extension}, task="file")


_TABLE = sqlmine("a table", _LARGE)
_READER = Job("the reader alone", "files.read_workbook", {"table": "sales"})

CASES = [
    Case("10M lines", "sales_10m", [Line(_file(extension, _LARGE), [_TABLE]) for extension in ("csv", "parquet")]),
    Case("online_retail, 541,909 lines", "invoices", [Line(_file("xlsx", _INVOICES), [_READER], slower=1.5)]),
]
