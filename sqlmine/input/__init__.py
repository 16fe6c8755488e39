"""From what the user points at to one table of basket lines."""
