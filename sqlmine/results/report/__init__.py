"""The HTML report, which is one file that works offline, and its pictures as Plotly figures."""

from sqlmine.results.report.document import write_report
from sqlmine.results.report.figures import figure, require_plotting

__all__ = ["figure", "require_plotting", "write_report"]
