"""Balancing the classes of a training set. Split first: a test set is never resampled."""

import numpy as np

from ..table import Data, Ints, check_lengths, encode_labels, take


def rows_of_each_class(X: Data, y: Data) -> list[Ints]:
    classes, codes = encode_labels(y)
    check_lengths(X=X, y=codes)
    return [np.flatnonzero(codes == k) for k in range(len(classes))]


def oversample(X: Data, y: Data, random_state: int | None = 0) -> tuple[Data, Data]:
    """Keep every record, and add random copies until each class is as large as the largest.

    >>> sorted(oversample([[1], [2], [3], [4]], list("aaab"))[1])
    ['a', 'a', 'a', 'b', 'b', 'b']
    """
    rng, groups = np.random.default_rng(random_state), rows_of_each_class(X, y)
    largest = max(map(len, groups))
    copies = [rng.choice(group, largest - len(group)) for group in groups]
    rows = np.sort(np.concatenate(groups + copies))
    return take(X, rows), take(y, rows)


def undersample(X: Data, y: Data, random_state: int | None = 0) -> tuple[Data, Data]:
    """Drop random records until each class is as small as the smallest.

    >>> undersample([[1], [2], [3], [4]], list("aaab"))[1]
    ['a', 'b']
    """
    rng, groups = np.random.default_rng(random_state), rows_of_each_class(X, y)
    smallest = min(map(len, groups))
    rows = np.sort(
        np.concatenate([rng.choice(group, smallest, replace=False) for group in groups])
    )
    return take(X, rows), take(y, rows)
