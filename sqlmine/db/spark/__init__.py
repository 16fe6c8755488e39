"""Spark's adapter."""
