"""Judging a classifier: counts, measures, curves, validation and significance."""
