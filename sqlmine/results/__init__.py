"""Stores a result, loads it back, and writes it as a file or for the screen."""
