"""Shares as fractions that a 64-bit integer can compare with counts."""

from fractions import Fraction

MOST_BASKETS = 3_000_000_000  # so that the product of two counts fits in a bigint


def for_counts(share: Fraction) -> Fraction:
    """The least fraction of two counts that reaches a share. Any other reaches both of them, or neither."""
    nearest = Fraction(share).limit_denominator(MOST_BASKETS)
    if nearest >= share:
        return nearest
    # Its upper neighbour p/q has p * denominator - q * numerator = 1, with q as large as it may be.
    above, below = nearest.as_integer_ratio()
    q = MOST_BASKETS - (MOST_BASKETS + pow(above, -1, below)) % below
    return Fraction((above * q + 1) // below, q)
