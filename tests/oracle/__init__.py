"""A brute-force miner on sets and fractions, which shares no code with sqlmine.

Its functions take tables as lists of dicts, and sqlmine's own options.
"""

from .applying import baskets, evaluate, recommend
from .mining import mine

__all__ = ["baskets", "evaluate", "mine", "recommend"]
