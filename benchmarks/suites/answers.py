"""Shortlists, controls, substitutes, comparisons and backtests, each beside plain rules at the same threshold."""

from benchmarks.cases import LINES, Case, Line, at, sqlmine

_SHORTLISTS = [{"one_per_item": True}, {"across": "department"}, {"within": "department"}, {"measures": "improvement"}]
_CONTROLS = [{"control_for_size": True}, {"control_for": "store_id"}, {"entity": "store_id"}]
_COMMANDS = {"substitutes": {}, "compare": {"target": "tid % 2 = 0"}, "backtest": {}}


def _case(name, data, count, confidence, commands=_COMMANDS, options=(_SHORTLISTS, _CONTROLS)):
    base = at(count, confidence)
    plain = sqlmine("plain rules", base)
    lines = [
        Line(sqlmine("--" + next(iter(each)).replace("_", "-"), base | each), [plain], slower=slower)
        for group, slower in zip(options, (1.2, 3), strict=False)
        for each in group
    ]
    for command, own in commands.items():
        lines.append(Line(sqlmine(command, LINES | {"command": command, "min_count": count} | own), [plain], slower=3))
    return Case(name, data, lines)


CASES = [
    _case("journey 30", "journey_joined", 30, 0.3, {name: _COMMANDS[name] for name in ("compare", "backtest")}),
    _case("journey 200", "journey_joined", 200, 0.3, {"substitutes": {}}, ()),  # at 30, its items make 50M pairs
    _case("10M rows", "sales_10m_shop", 500, 0.5),
]
