"""Counts the baskets that hold an itemset. All tuning lives here, behind `Counter`.

The words of this folder:

- The *root* of an itemset is its first item, and a *partner* of a root is any item beside it in a candidate.
- A *space* is a numbering of baskets, in which a basket has a *slot*. A bitmap has a bit for each slot.
  Vertical counting has one space for all baskets. Projected counting has one for each root, of those that hold it.
- A bitmap is stored in *chunks*, a row each. An item's bitmap in a space is found by its *address*.
- A basket of weight w has a slot in *plane* k for each bit k of w. A chunk lies in one plane, where a bit counts 2^k.
  To count by stratum, each stratum has planes of its own.
- A *mask* has a bit for each partner of a root, and says which of them a basket holds.
- An *occurrence* is one pair of items in one basket.
"""

from sqlmine.counting.bitmaps import by_key
from sqlmine.counting.counter import Counter
from sqlmine.counting.levels import Level, listed, singles
from sqlmine.counting.sequences import SequenceCounter

__all__ = ["Counter", "Level", "SequenceCounter", "by_key", "listed", "singles"]
