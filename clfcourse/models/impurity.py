"""How mixed the classes are in a set of records.

The argument holds the weight of each class, which is usually its count. The classes
lie along the last axis, so an array of many sets gives one value for each set.
"""

from collections.abc import Callable

import numpy as np

from ..support.arrays import TINY, Data, Floats, Value, shares
from ..support.formulas import formula

Impurity = Callable[[Floats], Value]


def as_class_weights(class_weights: Data) -> tuple[Floats]:
    return (np.asarray(class_weights, dtype=float),)


@formula(as_class_weights)
def entropy(class_weights: Floats) -> Value:
    """The bits that it takes, on average, to name a record's class.

    >>> entropy([9, 5])
    0.9403
    """
    p = shares(class_weights)
    terms = p * np.log2(p + TINY)  # TINY makes 0 · log 0 come to 0
    return 0 - terms.sum(axis=-1)  # a bare minus would give -0.0 for a pure set


@formula(as_class_weights)
def gini(class_weights: Floats) -> Value:
    """The chance that two records, drawn at random, differ in class.

    >>> gini([5, 5])
    0.5
    """
    p = shares(class_weights)
    terms = p * (1 - p)
    return terms.sum(axis=-1)
