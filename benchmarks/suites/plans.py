"""`auto` against the fastest choice of --counting or --traversal. A choice is stopped at twice auto's time."""

from benchmarks.cases import ONE, PUBLIC, Case, Line, at, sqlmine

_CHOICES = {"counting": ["scan", "vertical", "projected"], "traversal": ["breadth", "depth"]}
_SETS = PUBLIC | {"10M rows": ("sales_10m", at(500, 0.5))}


def _case(name, data, options):
    choices = [
        sqlmine(choice, options | {option: choice}, cap=1, patience=2)
        for option, choices in _CHOICES.items()
        for choice in choices
    ]
    return Case(name, data, [Line(sqlmine("auto", options), choices, same=True, slower=1.25)])


CASES = [_case(name, data, options | ONE) for name, (data, options) in _SETS.items()]
