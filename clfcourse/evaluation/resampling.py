"""Balancing the classes of a training set. A test set is never resampled."""

import numpy as np

from ..support.arrays import Data, Ints
from ..support.columns import check_lengths, check_order, take
from ..support.labels import encode_labels


def rows_of_each_class(X: Data, y: Data) -> list[Ints]:
    """For each class, the row numbers of its records."""
    classes, codes = encode_labels(y)
    check_lengths(X=X, y=codes)
    check_order(X=X, y=y)
    return [np.flatnonzero(codes == k) for k in range(len(classes))]


def oversample(X: Data, y: Data, random_state: int | None = 0) -> tuple[Data, Data]:
    """Add random copies of records until each class is as large as the largest.

    >>> oversample([[1], [2], [3], [4]], ["a", "a", "a", "b"])[1]
    ['a', 'a', 'a', 'b', 'b', 'b']
    """
    rng = np.random.default_rng(random_state)
    groups = rows_of_each_class(X, y)  # for each class, an array of row numbers
    largest = max(len(group) for group in groups)
    chosen: list[int] = []
    for group in groups:
        n_copies = largest - len(group)
        copies = rng.choice(group, n_copies)  # a row may be drawn more than once
        chosen.extend(group)
        chosen.extend(copies)
    rows = np.sort(chosen)  # so that the records keep their order
    return take(X, rows), take(y, rows)


def undersample(X: Data, y: Data, random_state: int | None = 0) -> tuple[Data, Data]:
    """Drop random records until each class is as small as the smallest.

    >>> undersample([[1], [2], [3], [4]], ["a", "a", "a", "b"])[1]
    ['a', 'b']
    """
    rng = np.random.default_rng(random_state)
    groups = rows_of_each_class(X, y)
    smallest = min(len(group) for group in groups)
    chosen = [rng.choice(group, size=smallest, replace=False) for group in groups]
    rows = np.sort(np.concatenate(chosen))
    return take(X, rows), take(y, rows)
