"""From frequent itemsets to the rows of a result: rules, measures and filters."""
