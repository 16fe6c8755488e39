"""The HTML report: one file that works offline."""

from sqlmine.results.report.document import require_plotting, write_report

__all__ = ["require_plotting", "write_report"]
