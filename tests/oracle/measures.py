"""The measures, as fractions wherever they are rational."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product


def ratio(top, bottom):
    if bottom == 0:
        return math.inf if top > 0 else None
    return top / bottom if isinstance(bottom, float) else Fraction(top, bottom)


def chi_square(n, a, c, N):
    return ratio(N * (n * N - a * c) ** 2, a * c * (N - a) * (N - c))


@cache
def p_value(n, a, c, N):
    ways = sum(math.comb(a, both) * math.comb(N - a, c - both) for both in range(n, min(a, c) + 1))
    return Fraction(ways, math.comb(N, c))


def p_adjusted(p, d, k):
    return min(Fraction(1), p * math.comb(d, k) * (2**k - 2) * 2 ** (k - 1))


def collective_strength(violations, supports):
    expected = 1 - math.prod(supports) - math.prod(1 - p for p in supports)
    return ratio((1 - violations) * expected, (1 - expected) * violations)


# n, a and c count the baskets with the whole rule, its antecedent and its consequent, among N.
RULE_MEASURES = {
    "support": lambda n, a, c, N: ratio(n, N),
    "confidence": lambda n, a, c, N: ratio(n, a),
    "lift": lambda n, a, c, N: ratio(n * N, a * c),
    "antecedent_support": lambda n, a, c, N: ratio(a, N),
    "consequent_support": lambda n, a, c, N: ratio(c, N),
    "reverse_confidence": lambda n, a, c, N: ratio(n, c),
    "leverage": lambda n, a, c, N: ratio(n, N) - ratio(a * c, N * N),
    "conviction": lambda n, a, c, N: ratio(a * (N - c), N * (a - n)),
    "certainty": lambda n, a, c, N: ratio(n * N - a * c, a * (N - c)),
    "zhang": lambda n, a, c, N: ratio(n * N - a * c, max(n * (N - a), a * (c - n))),
    "phi": lambda n, a, c, N: ratio(n * N - a * c, math.sqrt(a * c * (N - a) * (N - c))),
    "chi_square": chi_square,
    "odds_ratio": lambda n, a, c, N: ratio(n * (N - a - c + n), (a - n) * (c - n)),
    "all_confidence": lambda n, a, c, N: min(ratio(n, a), ratio(n, c)),
    "max_confidence": lambda n, a, c, N: max(ratio(n, a), ratio(n, c)),
    "kulczynski": lambda n, a, c, N: (ratio(n, a) + ratio(n, c)) / 2,
    "cosine": lambda n, a, c, N: math.sqrt(ratio(n, a) * ratio(n, c)),
    "jaccard": lambda n, a, c, N: ratio(n, a + c - n),
    "imbalance": lambda n, a, c, N: ratio(abs(a - c), a + c - n),
    "collective_strength": lambda n, a, c, N: collective_strength(ratio(a + c - 2 * n, N), [ratio(a, N), ratio(c, N)]),
    "p_value": p_value,
}


def support(group, pattern):
    return ratio(group.count(pattern), group.total)


def supports(group, pattern):
    return [support(group, [literal]) for literal in pattern]


def count_any(group, pattern):
    return len(set().union(*(group.holders([literal]) for literal in pattern)))


def itemset_chi_square(group, pattern):
    shares = supports(group, pattern)
    if 1 in shares:
        return None
    holders = [group.holders([literal]) for literal in pattern]
    observed = Counter(tuple(basket in held for held in holders) for basket in group.items)
    total = 0
    for state in product([True, False], repeat=len(pattern)):
        expected = group.total * math.prod(p if held else 1 - p for p, held in zip(shares, state, strict=True))
        total += (observed[state] - expected) ** 2 / expected
    return total


ITEMSET_MEASURES = {
    "interest_ratio": lambda group, x: support(group, x) / math.prod(supports(group, x)),
    "all_confidence": lambda group, x: support(group, x) / max(supports(group, x)),
    "cosine": lambda group, x: support(group, x) / math.prod(supports(group, x)) ** (1 / len(x)),
    "jaccard": lambda group, x: ratio(group.count(x), count_any(group, x)),
    "chi_square": itemset_chi_square,
    "collective_strength": lambda group, x: collective_strength(
        ratio(count_any(group, x) - group.count(x), group.total), supports(group, x)
    ),
}

ALL_MEASURES = {"rules": [*RULE_MEASURES, "p_adjusted", "improvement"], "itemsets": [*ITEMSET_MEASURES]}
