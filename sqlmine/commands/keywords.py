"""The options that each command takes. The command line, the Python keywords and docs/options.md follow from it."""

from typing import Any

from sqlmine.commands import declared as has


class ReportKeywords(has.Saving, has.Resources, total=False):
    """What every command takes that opens a database."""


class _Source(has.Rows, has.Files, ReportKeywords, has.Into, has.Printing, total=False):
    pass


class _Shapes(has.Basket, has.Item, has.ItemList, has.Attributes, has.OtherShapes, total=False):
    pass


class _Reading(_Source, _Shapes, has.Levels, has.Edges, total=False):
    """What every command takes that reads baskets."""


class _Ranking(has.Measures, has.Sorting, has.Having, has.Top, total=False):
    pass


class _Search(has.Support, has.Length, has.Containing, total=False):
    pass


class _Rules(has.Confidence, has.SideLengths, has.Sides, total=False):
    pass


class ProfileKeywords(_Reading, has.Weight, has.Labels, has.Bins, has.Overlap, has.AtLevel, total=False):
    pass


class _Mining(
    ProfileKeywords,
    _Search,
    _Ranking,
    has.MaxRows,
    has.Absent,
    has.Value,
    has.Method,
    has.Sampling,
    has.Seed,
    total=False,
):
    pass


class RulesKeywords(_Mining, _Rules, has.Shortlists, has.Redundancy, has.Significance, total=False):
    pass


class ItemsetsKeywords(_Mining, has.Only, has.Strength, total=False):
    pass


class RecommendKeywords(_Reading, has.Labels, has.Top, has.StoredRules, total=False):
    pass


class EvaluateKeywords(_Reading, has.Weight, has.Measures, has.Sorting, has.StoredRules, total=False):
    pass


class BasketsKeywords(
    _Reading, has.Sides, has.Labels, has.Bins, has.Overlap, has.StoredRules, has.AbsentSides, total=False
):
    pass


class _PlainInput(
    has.Rows,
    has.Basket,
    has.Item,
    has.Attributes,
    has.Weight,
    has.Labels,
    has.Levels,
    has.AtLevel,
    has.Bins,
    total=False,
):
    pass


class CompileKeywords(_PlainInput, _Search, _Rules, _Ranking, has.Form, has.Into, has.Saving, total=False):
    pass


#: For each command, its keywords.
KEYWORDS: dict[str, Any] = {
    "rules": RulesKeywords,
    "itemsets": ItemsetsKeywords,
    "profile": ProfileKeywords,
    "recommend": RecommendKeywords,
    "evaluate": EvaluateKeywords,
    "baskets": BasketsKeywords,
    "report": ReportKeywords,
    "compile": CompileKeywords,
}
