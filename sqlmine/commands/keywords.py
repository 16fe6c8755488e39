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


class _Ranking(has.Sorting, has.Having, has.Top, total=False):
    pass


class _Search(has.Support, has.Length, has.Containing, total=False):
    pass


class _Rules(has.Confidence, has.SideLengths, has.Sides, total=False):
    pass


class ProfileKeywords(_Reading, has.Weight, has.Labels, has.Bins, has.Overlap, has.AtLevel, total=False):
    pass


class _Patterns(
    ProfileKeywords, has.Support, has.Containing, has.Kinship, has.MaxRows, has.OnePerItem, _Ranking, total=False
):
    """What every command takes whose rows are patterns that it finds in baskets."""


class _Mining(
    _Patterns,
    has.Length,
    has.Measures,
    has.Absent,
    has.Value,
    has.Entity,
    has.Method,
    has.Sampling,
    has.Seed,
    total=False,
):
    pass


class RulesKeywords(
    _Mining, _Rules, has.OnePerItemset, has.Redundancy, has.Significance, has.Controls, has.Cover, total=False
):
    pass


class ItemsetsKeywords(_Mining, has.Only, has.Strength, total=False):
    pass


class SubstitutesKeywords(_Patterns, total=False):
    pass


class CompareKeywords(_Patterns, has.Comparison, has.Length, has.Redundancy, has.Significance, total=False):
    pass


class _Log(
    _Source, has.Entity, has.Events, has.Item, has.ItemList, has.Labels, has.Levels, has.Edges, has.AtLevel, total=False
):
    pass


class SequencesKeywords(
    _Log, _Search, has.Steps, has.Confidence, has.MaxRows, has.Only, _Ranking, has.Trace, total=False
):
    pass


class _Offering(_Reading, has.Weight, has.Support, has.Sorting, has.Top, has.StoredRules, total=False):
    pass


class RecommendKeywords(_Offering, has.Labels, has.Filling, total=False):
    pass


class BacktestKeywords(_Offering, has.HeldOut, has.Seed, total=False):
    pass


class EvaluateKeywords(_Reading, has.Weight, has.MinCount, has.Measures, _Ranking, has.StoredRules, total=False):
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


class CompileKeywords(
    _PlainInput, _Search, _Rules, has.Measures, _Ranking, has.Form, has.Into, has.Saving, total=False
):
    pass


#: For each command, its keywords.
KEYWORDS: dict[str, Any] = {
    "rules": RulesKeywords,
    "itemsets": ItemsetsKeywords,
    "substitutes": SubstitutesKeywords,
    "compare": CompareKeywords,
    "sequences": SequencesKeywords,
    "profile": ProfileKeywords,
    "recommend": RecommendKeywords,
    "backtest": BacktestKeywords,
    "evaluate": EvaluateKeywords,
    "baskets": BasketsKeywords,
    "report": ReportKeywords,
    "compile": CompileKeywords,
}


#: Where an option means less for a command, or something else.
OWN_HELP = {
    "compile": {
        "item": "The column that holds the item of each line.",
        "attributes": "A row is a record whose items are column=value.",
        "min_support": "The least share of baskets, as 0.01 or 1%. This or --min-count is required.",
        "max_len": "The most items in an itemset or a whole rule. Default: 3.",
        "bins": "A column's edges, such as age=20,30,40. Repeatable.",
        "merge": "Only none can be compiled: the bins are as you give them.",
        "into": "The table or dbt model for the result. Default: TABLE_rules or TABLE_itemsets.",
        "output": "Write the SQL to this .sql file.",
        "flat": "The result is always flat.",
        "replace": "Let the script replace its earlier result; and replace earlier files.",
    },
    "substitutes": {
        "min_support": "The least share of baskets that hold an item. By default, the 1,000 commonest items take part.",
        "min_count": "The least number of baskets that hold an item.",
    },
    **{
        command: {
            "min_support": "Without --rules, the least share of baskets that hold a pair.",
            "min_count": "Without --rules, the least number of baskets that hold a pair: 3, or 2 in small data.",
            "sort_by": "Rank the offers by their best rule's confidence or lift.",
            "top": "The most offers for a basket. Default: 5.",
        }
        for command in ("recommend", "backtest")
    },
    "sequences": {
        "entity": "The columns that say whose history a row belongs to, such as the visitor.",
        "item": "The column that holds the item of each row.",
        "item_list": "A row has several items: a list, or text split on --separator.",
        "min_support": "The least share of entities, as 0.01 or 1%. Found from the data if there is no threshold.",
        "min_count": "The least number of entities; with --by, 10 or more by default.",
        "min_confidence": "The least confidence of a pattern's last step.",
        "min_lift": "The least lift of a pattern's last step.",
        "max_len": "The most items in a pattern.",
        "max_rows": "Refuse a run with more patterns than this. Default: 5,000,000.",
        "only": "Keep only closed patterns, or maximal ones.",
    },
    "evaluate": {"min_count": "Keep the rules that have at least this count on the new data."},
}
