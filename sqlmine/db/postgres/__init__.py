"""PostgreSQL's adapter."""
