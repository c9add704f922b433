"""How mixed a set of records is. The class weights lie along the last axis, so many sets go at once."""

from collections.abc import Callable

import numpy as np

from ..classifier import shares
from ..evaluation.counts import Value
from ..support.arguments import plain
from ..table import Data, Floats

Impurity = Callable[[Floats], Value]


def entropy(class_weights: Data) -> Value:
    """The bits that it takes, on average, to name a record's class.

    >>> entropy([9, 5])
    0.9403
    """
    p = shares(np.asarray(class_weights, dtype=float))
    return plain(
        0 - (p * np.log2(p + 1e-300)).sum(axis=-1)
    )  # the 1e-300 makes 0 · log 0 come to 0


def gini(class_weights: Data) -> Value:
    """The chance that two records, drawn at random, differ in class.

    >>> gini([5, 5])
    0.5
    """
    p = shares(np.asarray(class_weights, dtype=float))
    return plain((p * (1 - p)).sum(axis=-1))


def times_size(impurity: Impurity, weights: Floats, n: Floats) -> Floats:
    """n · impurity, with the classes along the first axis. Multiplied out, ours need no shares."""
    if impurity is entropy:
        return n * np.log2(n + 1e-300) - np.einsum(
            "k...,k...", weights, np.log2(weights + 1e-300)
        )
    if impurity is gini:
        return n - np.einsum("k...,k...", weights, weights) / (n + 1e-300)
    return n * impurity(np.moveaxis(weights, 0, -1))
