"""Times sqlmine beside other miners and beside its own targets. See README.md."""
