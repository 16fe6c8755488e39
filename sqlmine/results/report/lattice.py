"""The lattice of a small itemset result, with the marks that the result itself proves."""

from collections import defaultdict
from typing import Any

from sqlmine.model.kinds import ITEMSETS
from sqlmine.results.report.excerpt import Excerpt
from sqlmine.results.report.patterns import Pattern

MAX_ITEMSETS = 100  # in any one group

_HIDE_SUPERSETS = ("top", "having", "sample")
_MARK_OF_ONLY = {"closed": "closed", "maximal": "maximal", "generators": "generator"}


def build_lattice(excerpt: Excerpt, patterns: list[Pattern], metadata: dict[str, Any]) -> dict[str, Any] | None:
    """For each pattern, its mark and the positions of its nearest supersets. None if there is no lattice to draw."""
    if excerpt.kind is not ITEMSETS or not patterns or not excerpt.is_whole:
        return None
    members = defaultdict(list)
    for position, pattern in enumerate(patterns):
        members[pattern.group].append(position)
    if max(map(len, members.values())) > MAX_ITEMSETS:
        return None

    sets = [pattern.items for pattern in patterns]
    supersets = [[j for j in members[pattern.group] if sets[i] < sets[j]] for i, pattern in enumerate(patterns)]
    nearest = [sorted(set(above).difference(*(supersets[j] for j in above))) for above in supersets]
    only, judged = metadata.get("options", {}).get("only"), _can_judge(metadata)
    marks = [
        _mark(pattern, [patterns[j] for j in above]) if judged else _MARK_OF_ONLY.get(only, "frequent")
        for pattern, above in zip(patterns, supersets, strict=True)
    ]
    return {"supersets": nearest, "marks": marks, "judged": judged}


def _can_judge(metadata: dict[str, Any]) -> bool:
    """Whether every superset that could disprove a mark is in the result. Closed itemsets suffice for that."""
    options = metadata.get("options")
    if options is None or options.get("only") == "generators":
        return False
    return all(options.get(name) is None for name in _HIDE_SUPERSETS)


def _mark(pattern: Pattern, supersets: list[Pattern]) -> str:
    if not supersets:
        return "maximal"
    return "frequent" if any(other.row["count"] == pattern.row["count"] for other in supersets) else "closed"
