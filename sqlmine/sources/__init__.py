"""From what the user points at (a table, a query, a file or a data frame) to rows that the engine can read."""
