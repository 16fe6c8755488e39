"""Plain values that every layer shares: what a run is asked, the kinds of result, the summary and the errors."""
