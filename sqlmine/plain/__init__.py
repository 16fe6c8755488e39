"""The method as plain SQL, which needs no database to be written and is exact on any data.

It has the main path's join, prune and measures. But it knows no type and no size, and may use no list and no hash.
So an item stands in a column of its own, and support is counted from *occurrences*, each a basket with an itemset that
it holds.
"""
