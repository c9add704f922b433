"""Comparing classifiers on one table: in code, from a file, and in the data lab."""
