"""Exact association-rule mining that runs as SQL where the data lives."""
