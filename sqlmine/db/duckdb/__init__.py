"""DuckDB's adapter."""
