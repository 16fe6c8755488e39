"""Reads data files, in any form that people save them in, by one set of rules."""
