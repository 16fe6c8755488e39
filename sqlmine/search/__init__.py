"""Finds the frequent itemsets: Apriori's loop, the thresholds that drive it, and the limits that stop it."""
