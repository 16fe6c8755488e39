"""Carries over what a copy of a caller's session lacks: the current catalog and schema, and the variables."""

import re
from typing import Any

from pyspark.errors import AnalysisException
from sqlglot import exp

from sqlmine.db.engine import Parts

_QUOTED = r"`(?:[^`]|``)+`"


def _parts(dotted: str) -> Parts:
    parts = re.findall(rf"{_QUOTED}|[^.]+", dotted)
    return tuple(part[1:-1].replace("``", "`") if part.startswith("`") else part for part in parts)


def current_schema(session: Any) -> Parts:
    [(catalog, namespace)] = session.sql("show current namespace").collect()
    return (catalog, *_parts(namespace))


def search_path(session: Any) -> list[Parts]:
    """The schemas in which a table's bare name is looked for."""
    if (session.conf.get("spark.sql.path.enabled", None) or "").lower() != "true":
        return [current_schema(session)]
    [(path,)] = session.sql("select current_path()").collect()
    schemas = map(_parts, re.findall(rf"(?:{_QUOTED}|[^,])+", path))
    return [schema for schema in schemas if schema not in (("system", "builtin"), ("system", "session"))]


class Caller:
    """`session` is the caller's, or None if there is none. `copy` is the run's."""

    def __init__(self, session: Any, copy: Any) -> None:
        self.session, self._copy = session, copy
        self._tried: set[str] = set()

    def copy_schema(self) -> None:
        if self.session and (schema := current_schema(self.session)) != current_schema(self._copy):
            self._copy.sql("use " + ".".join(exp.to_identifier(part, quoted=True).sql("spark") for part in schema))

    def sql(self, select: str) -> Any:
        """A data frame in the copy. Spark cannot list variables, so each is copied when a query misses it."""
        while True:
            try:
                return self._copy.sql(select)
            except AnalysisException as error:
                missed = re.match(rf"\[UNRESOLVED_(?:COLUMN|VARIABLE).*?((?:{_QUOTED}\.?)+)", str(error))
                names = set(re.findall(_QUOTED, missed[1]) if missed and self.session else []) - self._tried
                self._tried |= names
                if not sum(map(self._copy_variable, names)):
                    raise

    def _copy_variable(self, name: str) -> bool:
        """Whether the caller has one of this name."""
        variable = f"system.session.{name}"
        try:
            value = self.session.sql(f"select {variable} as value").toArrow()
        except AnalysisException:
            return False
        [(type,)] = self.session.sql(f"select typeof({variable})").collect()
        self._copy.createDataFrame(value).createOrReplaceTempView("sqlmine_variable")
        self._copy.sql(f"declare or replace variable {variable} {type}")
        self._copy.sql(f"set variable {variable} = (select value from sqlmine_variable)")
        return True
