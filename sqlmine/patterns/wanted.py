"""Which measures a run needs, from --measures, --sort-by and --having."""

from dataclasses import dataclass

from sqlmine.model.errors import InputError, nearest
from sqlmine.model.kinds import CONTROLS, ITEMSETS, P_VALUES, RULES, VALUES, ResultKind
from sqlmine.model.specs import Ranking
from sqlmine.sources import user_sql

_ENTITIES = ("entity_count",)
#: The columns that an option adds.
_NEEDS = {VALUES: "--value EXPR", _ENTITIES: "--entity COLS", CONTROLS: "--control-for-size or --control-for COLS"}


@dataclass(frozen=True)
class Wanted:
    """`shown` are the result's columns after its lists. `used` adds those that only the condition `having` needs."""

    shown: list[str]
    used: set[str]
    having: str | None = None


def significant(ranking: Ranking) -> str:
    """The condition of --significance."""
    return f"p_adjusted <= {float(ranking.significance or 1):.17e}"


def wanted_of(kind: ResultKind, ranking: Ranking, *, absent: bool = False) -> Wanted:
    given = {VALUES: ranking.value, _ENTITIES: ranking.context.entity, CONTROLS: ranking.context.is_controlled}
    added = [name for names, is_given in given.items() if is_given and kind in (RULES, ITEMSETS) for name in names]
    names = list(dict.fromkeys([*kind.columns, *kind.measures, *added, *kind.unlisted]))

    def known(name: str, option: str) -> str:
        if (name := name.strip().lower()) in names:
            return name
        for columns, needs in _NEEDS.items() if kind is RULES or (kind is ITEMSETS and name not in CONTROLS) else ():
            if name in columns:
                raise InputError(f"{option} uses {name}, which needs {needs}.")
        raise InputError(f"{option}: these {kind.noun}s have no measure {name!r}. {nearest(name, names)}")

    asked = [known(name, "--measures") for name in ranking.measures if name.lower() != "all"]
    asked = list(kind.measures) if "all" in map(str.lower, ranking.measures) else asked
    sort_by = known(kind.sorting(ranking.sort_by)[0], "--sort-by")
    tested = [name for name in P_VALUES if ranking.significance and name in names]
    shown = list(dict.fromkeys([*kind.columns, *asked, *tested, *added, sort_by]))
    used = set(shown)
    if not ranking.having:
        return Wanted(shown, used)
    from sqlglot import exp

    from sqlmine.patterns.having import portable

    having = user_sql.expression(ranking.having, "--having", "duckdb").tree
    if having is None or having.find(exp.Query, exp.AggFunc, exp.Window):
        raise InputError("--having is a condition on one row's measures, such as 'phi > 0.2 and count >= 30'.")

    def as_double(node: exp.Expr) -> exp.Expr:
        if not isinstance(node, exp.Column) or node.sql().lower() in kind.lists(absent=absent, labelled=False):
            return node
        used.add(name := known(node.sql() if node.table else node.name, "--having"))
        return exp.cast(exp.column(name), "double")

    return Wanted(shown, used, portable(having.transform(as_double)))
