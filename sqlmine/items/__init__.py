"""From rows to baskets of item ids: the shapes, the binning view, the taxonomy join and the dictionary of items."""
