"""Thresholds and conditions, read exactly as they were typed."""

import math
import operator
from fractions import Fraction
from functools import cache

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@cache
def exact(number):
    text = str(number)
    return Fraction(text[:-1]) / 100 if text.endswith("%") else Fraction(text)


def reaches(measure, threshold):
    """No threshold passes everything, and NULL passes no threshold."""
    return threshold is None or (measure is not None and measure >= exact(threshold))


def given_count(options, total):
    """The count that min_support and min_count come to among `total` baskets, or None without either."""
    if "min_support" not in options and "min_count" not in options:
        return None
    return max(
        1,
        options.get("min_count", 10 if "by" in options else 1),
        math.ceil(exact(options.get("min_support", 0)) * total),
    )


def satisfies(condition, value_of):
    """Judge a condition of the form 'phi > 0.2 and count >= 30'."""
    if condition is None:
        return True
    terms = [term.split() for term in condition.split(" and ")]
    return all(
        value_of(name) is not None and COMPARISONS[sign](value_of(name), exact(number)) for name, sign, number in terms
    )
