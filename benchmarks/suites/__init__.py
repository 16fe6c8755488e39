"""Each module is one suite: a table of CASES."""
