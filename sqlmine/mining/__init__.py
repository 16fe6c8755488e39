"""From basket lines to counted itemsets and rules."""
